package dev.keelson.release;

import dev.keelson.os.Disk;
import dev.keelson.release.Download.Progress;
import dev.keelson.release.ReleaseException.Fault;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.LongConsumer;
import java.util.function.Supplier;

/** Fills a release from the payloads of its build: from the zstd ones where it can, and else from the gzip ones. */
record Unpacker(Source source, Disk disk, Partials partials, Stage stage, Supplier<Optional<Decoder>> zstd) {
    /** Whether an earlier run has left part of the build's own payload, in either form. */
    boolean hasBegun(Build build) throws IOException {
        Optional<ZstdPayload> smaller = build.zstdOf(build.payload());
        return partials.has(build.payload())
                || (smaller.isPresent() && partials.has(smaller.get().blob()));
    }

    /** A runtime that the earlier release has is copied from there. */
    void unpack(Build build, Listing listing, Optional<Path> earlier, Path release, Progress progress)
            throws IOException {
        List<Payload> gzip = Payload.of(build, listing);
        Optional<Path> runtimeFrom = Optional.empty();
        if (build.runtime().isPresent() && earlier.isPresent() && gzip.getLast().isIn(disk, earlier.get(), listing)) {
            gzip = List.of(gzip.getFirst());
            runtimeFrom = earlier;
        }
        Optional<List<Payload>> smaller = withZstd(build, gzip);
        if (smaller.isPresent()) {
            try {
                fetch(smaller.get(), listing, runtimeFrom, release, progress);
                return;
            } catch (ReleaseException e) {
                if (!e.fault().mayBeOfOneFile() || disk.exists(release)) {
                    throw e;
                }
            }
        }
        fetch(gzip, listing, runtimeFrom, release, progress);
    }

    /** These payloads with zstd ones in their places. Empty if there is none to take, or nothing to decode it with. */
    private Optional<List<Payload>> withZstd(Build build, List<Payload> gzip) throws IOException {
        for (Payload payload : gzip) {
            // An earlier run fell back to gzip, or knew nothing else, and its download is resumed.
            if (build.zstdOf(payload.blob()).isPresent() && partials.has(payload.blob())) {
                return Optional.empty();
            }
        }
        List<Payload> chosen = new ArrayList<>();
        boolean any = false;
        for (Payload payload : gzip) {
            Optional<Payload> other = build.zstdOf(payload.blob())
                    .flatMap(frames -> zstd.get().flatMap(decoder -> payload.as(frames, decoder)));
            chosen.add(other.orElse(payload));
            any |= other.isPresent();
        }
        return any ? Optional.of(chosen) : Optional.empty();
    }

    /** Fills a release from these payloads, and from the runtime of another release if one is given. */
    private void fetch(
            List<Payload> payloads, Listing listing, Optional<Path> runtimeFrom, Path release, Progress progress)
            throws IOException {
        boolean resuming =
                partials.keepOnly(payloads.stream().map(Payload::blob).toList());
        try {
            attempt(payloads, listing, runtimeFrom, release, progress);
        } catch (ReleaseException e) {
            // The bytes kept from an earlier run were never synced or verified, so a resumed download that is corrupt
            // is tried once more from the start.
            if (!resuming || e.fault() != Fault.CORRUPT) {
                throw e;
            }
            attempt(payloads, listing, runtimeFrom, release, progress);
        }
    }

    private void attempt(
            List<Payload> payloads, Listing listing, Optional<Path> runtimeFrom, Path release, Progress progress)
            throws IOException {
        long total =
                payloads.stream().mapToLong(payload -> payload.blob().size()).sum();
        disk.createDirectory(release, 0755);
        try {
            long arrived = 0;
            for (Payload payload : payloads) {
                long before = arrived;
                extract(payload, listing, release, bytes -> progress.arrived(before + bytes, total));
                arrived += payload.blob().size();
            }
            if (runtimeFrom.isPresent()) {
                stage.write(listing, ShippedRuntime::holds, copyingFrom(runtimeFrom.get()), release);
            }
            partials.drop(payloads);
            stage.syncAndReadBack(listing, release);
        } catch (IOException | RuntimeException e) {
            discard(release, payloads, e);
            throw e;
        }
    }

    private void extract(Payload payload, Listing listing, Path release, LongConsumer progress) throws IOException {
        Path partial = partials.of(payload.blob());
        try (OutputStream keep = disk.exists(partial) ? disk.append(partial) : disk.create(partial, Disk.PRIVATE_FILE);
                InputStream kept = disk.open(partial);
                BlobReader reader = new BlobReader(source, payload.blob(), kept, keep)) {
            Content content = new Content(reader, payload, stage.executor(), progress);
            stage.write(listing, payload.holds(), (entry, out) -> content.copy(entry.size(), out), release);
            content.verify();
        }
    }

    private Stage.Filling copyingFrom(Path release) {
        return (entry, out) -> {
            try (InputStream in = disk.open(release.resolve(entry.path()))) {
                in.transferTo(out);
            }
        };
    }

    private void discard(Path release, List<Payload> payloads, Exception cause) {
        try {
            if (!(cause instanceof ReleaseException known && known.fault().isBreak())) {
                partials.drop(payloads);
            }
            disk.deleteTree(release);
        } catch (IOException e) {
            cause.addSuppressed(e);
        }
    }
}
