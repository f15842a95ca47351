package dev.keelson.release;

import dev.keelson.os.Disk;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.function.LongConsumer;
import java.util.function.Supplier;

/** Brings blobs from a site to the disk: verified, durable, and in a few MiB of memory whatever their size. */
public final class Download {
    /** Java ignores a class cache unless each jar has the time that it had when the cache was made. */
    public static final Instant JAR_TIME = Instant.parse("2000-01-01T00:00:00Z");

    /** Is told how much of a download has arrived. */
    public interface Progress {
        void arrived(long bytes, long total);
    }

    private final Source source;
    private final Disk disk;
    private final Partials partials;
    private final Stage stage;
    private final Unpacker unpacker;

    /** A download that takes only gzip payloads. */
    public Download(Source source, Disk disk, Path partials, Executor executor) {
        this(source, disk, partials, executor, Optional::empty);
    }

    /**
     * Only one download at a time may use a given {@code partials} directory.
     *
     * @param partials a directory for what has arrived of a payload, created if need be
     * @param executor best one that starts threads as needed; with {@code Runnable::run}, all is deterministic
     * @param zstd gives a decoder of zstd frames if there is one, and is asked only when such a payload is to be fetched
     */
    public Download(Source source, Disk disk, Path partials, Executor executor, Supplier<Optional<Decoder>> zstd) {
        this.source = source;
        this.disk = disk;
        this.partials = new Partials(disk, partials);
        this.stage = new Stage(disk, executor);
        this.unpacker = new Unpacker(source, disk, this.partials, stage, zstd);
    }

    /**
     * Creates {@code release}, which must not exist, and fills it. On return it is durable, and verified both as it
     * arrived and as read back. On failure it is gone, and what arrived is kept for the next run only if the download
     * broke off. While this runs, the payload takes room on the disk as well.
     *
     * @param base an earlier release. A delta from it is tried first, and if that fails for any reason, the whole
     *     payload is fetched. A runtime that the base has is copied from there
     * @param progress its total is that of the blobs that are being fetched
     */
    public void unpack(Build build, Listing listing, Optional<Base> base, Path release, Progress progress)
            throws IOException {
        if (base.isEmpty() || !patchFrom(base.get(), build, listing, release, progress)) {
            unpacker.unpack(build, listing, base.map(Base::directory), release, progress);
        }
    }

    /** The same with a base. */
    public void unpack(Build build, Listing listing, Base base, Path release, Progress progress) throws IOException {
        unpack(build, listing, Optional.of(base), release, progress);
    }

    /** The same with no base. {@code progress} is told how many bytes of the payloads have arrived. */
    public void unpack(Build build, Listing listing, Path release, LongConsumer progress) throws IOException {
        unpack(build, listing, Optional.empty(), release, (bytes, _) -> progress.accept(bytes));
    }

    /** Durably puts a verified blob at {@code file}, or leaves that as it was. */
    public void save(Blob blob, Path file) throws IOException {
        Path draft = Disk.draftOf(file);
        disk.delete(draft);
        try {
            receive(blob, draft, (_, _) -> {});
            disk.sync(draft);
            disk.rename(draft, file);
        } catch (IOException e) {
            disk.delete(draft);
            throw e;
        }
        disk.syncDirectory(Disk.parentOf(file));
    }

    private void receive(Blob blob, Path file, Progress progress) throws IOException {
        try (BlobReader reader = new BlobReader(source, blob);
                OutputStream out = disk.create(file, 0644)) {
            byte[] buffer = Sha256.buffer();
            while (reader.position() < blob.size()) {
                int length = (int) Math.min(buffer.length, blob.size() - reader.position());
                reader.read(buffer, length);
                out.write(buffer, 0, length);
                progress.arrived(reader.position(), blob.size());
            }
            reader.verify();
        }
    }

    /** False, leaving no release, unless a delta from this base has built it. */
    private boolean patchFrom(Base base, Build build, Listing listing, Path release, Progress progress)
            throws IOException {
        String from = Sha256.of(base.listing().blob());
        for (Delta delta : build.deltas()) {
            // A partial payload means that an earlier run already fell back from the delta, so that download is
            // resumed.
            if (delta.from().equals(from)
                    && !unpacker.hasBegun(build)
                    && patch(delta, base, listing, release, progress)) {
                return true;
            }
        }
        return false;
    }

    /**
     * Builds the release from a delta. The patch is verified before it is applied, and the files when they are read
     * back. Returns false, leaving no release, on any failure.
     */
    private boolean patch(Delta delta, Base base, Listing listing, Path release, Progress progress) throws IOException {
        Path file = partials.of(delta.patch());
        partials.keepOnly(List.of(delta.patch()));
        disk.delete(file);
        disk.createDirectory(release, 0755);
        try {
            receive(delta.patch(), file, progress);
            try (Patch patch = new Patch(disk, file, base, listing, stage.executor())) {
                stage.write(listing, _ -> true, patch::copy, release);
            }
            disk.delete(file);
            stage.syncAndReadBack(listing, release);
            return true;
        } catch (IOException e) {
            disk.delete(file);
            disk.deleteTree(release);
            return false;
        }
    }

    /** Whether this is the name of what has arrived of some payload. */
    public static boolean isPartial(String name) {
        return Partials.isName(name);
    }
}
