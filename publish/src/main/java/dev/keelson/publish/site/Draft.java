package dev.keelson.publish.site;

import dev.keelson.os.Clock;
import dev.keelson.os.Disk;
import dev.keelson.publish.refusal.Refusal;
import dev.keelson.release.Blob;
import dev.keelson.release.Build;
import dev.keelson.release.Download;
import dev.keelson.release.Listing;
import dev.keelson.release.Sha256;
import dev.keelson.release.SiteFile;
import dev.keelson.release.Source;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedSet;
import java.util.Set;
import java.util.concurrent.ForkJoinPool;

/**
 * One publisher's change to a site, kept in a private folder until it is committed. A file that the site already has is
 * left alone. Blobs go in first and then the documents, each by one rename and in the order that they were added, so
 * wherever a run dies, a machine that follows the documents finds every file that it needs.
 *
 * <p>With a {@link LiveSite} behind it, the folder holds only what differs from that one.
 */
public final class Draft implements Closeable {
    /** The mode of a site's files, which a web server has to read. */
    public static final int PUBLIC = 0644;

    private static final String LOCK = ".lock";

    private final Disk disk;
    private final Path site;
    private final Path folder;
    private final Optional<LiveSite> live;
    private final Closeable lock;
    private final boolean madeSite;
    private final Set<String> blobs = new LinkedHashSet<>();
    private final SequencedSet<String> documents = new LinkedHashSet<>();
    private int scratches;

    /** Takes the site's lock. */
    Draft(Disk disk, Path site, Optional<LiveSite> live) throws IOException {
        this.live = live;
        this.disk = disk;
        this.site = site;
        // The draft is inside the site, because only there is a rename sure to stay on one filesystem.
        folder = site.resolve(".draft");
        Strangers.refuseAny(disk, site, folder);
        madeSite = !disk.exists(site);
        disk.ensureDirectory(site, 0755);
        lock = disk.tryLock(site.resolve(LOCK))
                .orElseThrow(() -> new Refusal("another keelson is changing " + site + ". Try again when it is done."));
    }

    /** Clears away what a run that died left behind. */
    void begin() throws IOException {
        disk.deleteTree(folder);
        disk.createDirectory(folder, Disk.PRIVATE_DIRECTORY);
    }

    /** A new, empty folder, which goes when the draft does. */
    public Path scratch() throws IOException {
        Path scratch = folder.resolve("scratch-" + scratches++);
        disk.createDirectory(scratch, Disk.PRIVATE_DIRECTORY);
        return scratch;
    }

    /** Takes over a file from a {@link #scratch} folder. */
    public void adopt(Blob blob, Path file) throws IOException {
        if (lacks(blob)) {
            disk.rename(file, folder.resolve(blob.file()));
            blobs.add(blob.file());
        }
    }

    public void add(Blob blob, byte[] bytes) throws IOException {
        if (lacks(blob)) {
            write(blob.file(), bytes);
            blobs.add(blob.file());
        }
    }

    public void copy(Blob blob, Path file) throws IOException {
        if (lacks(blob)) {
            try (InputStream in = disk.open(file);
                    OutputStream out = disk.create(folder.resolve(blob.file()), PUBLIC)) {
                in.transferTo(out);
            }
            blobs.add(blob.file());
        }
    }

    /** A document that is added twice keeps its first place in the order. */
    void add(SiteFile document) throws IOException {
        Optional<byte[]> local = disk.read(locate(document.name()));
        boolean present = local.map(bytes -> Arrays.equals(bytes, document.bytes()))
                .orElseGet(() -> live.isPresent() && live.get().serves(document));
        if (!present) {
            write(document.name(), document.bytes());
            documents.add(document.name());
        }
    }

    /** Leaves an already published blob out of the draft when there is a live site, since it needs no second upload. */
    void omitIfLive(Blob blob) {
        if (live.isPresent()) {
            blobs.remove(blob.file());
        }
    }

    Optional<LiveSite> live() {
        return live;
    }

    /** The names in the site's folder. */
    List<String> names() throws IOException {
        return disk.list(site);
    }

    /** Whether the folder will hold a document once this is committed. */
    boolean holds(String name) throws IOException {
        return disk.exists(locate(name));
    }

    /** A document, as the site will be once this is committed and uploaded. */
    byte[] read(String name) throws IOException {
        return live.isPresent() && !holds(name)
                ? live.get().read(name)
                : disk.read(locate(name)).orElseThrow(() -> new NoSuchFileException(name));
    }

    /** The listing of a build in the draft or in the site, verified. */
    public Listing listing(Build build) throws IOException {
        Path file = scratch().resolve("listing");
        download().save(build.listing(), file);
        return Listing.read(disk.read(file).orElseThrow());
    }

    /** Lays out such a build in a {@link #scratch} folder, as a machine would. */
    public Path unpack(Build build, Listing listing) throws IOException {
        Path release = scratch().resolve("release");
        download().unpack(build, listing, release, _ -> {});
        return release;
    }

    private Download download() throws IOException {
        return new Download(this::openBlob, disk, scratch(), ForkJoinPool.commonPool());
    }

    /** Opens a blob from the draft, the folder or the live site. The caller must verify it. */
    InputStream openBlob(String name, long offset) throws IOException {
        Path file = (blobs.contains(name) ? folder : site).resolve(name);
        if (live.isPresent() && !disk.exists(file)) {
            return live.get().source().open(name, offset);
        }
        return Source.at(Disk.parentOf(file).toUri(), Map.of(), Optional.empty(), Clock.system())
                .open(name, offset);
    }

    private Path locate(String name) {
        return (documents.contains(name) ? folder : site).resolve(name);
    }

    /** Moves the draft's files into the site. False when the site had them all already. */
    boolean commit() throws IOException {
        for (Set<String> names : List.of(blobs, documents)) {
            for (String name : names) {
                disk.sync(folder.resolve(name));
            }
        }
        for (String name : blobs) {
            disk.rename(folder.resolve(name), site.resolve(name));
        }
        for (String name : documents) {
            disk.syncDirectory(site);
            disk.rename(folder.resolve(name), site.resolve(name));
        }
        disk.syncDirectory(site);
        boolean changed = !blobs.isEmpty() || !documents.isEmpty();
        blobs.clear();
        documents.clear();
        return changed;
    }

    @Override
    public void close() throws IOException {
        try (lock) {
            disk.deleteTree(folder);
            if (madeSite && disk.list(site).equals(List.of(LOCK))) {
                disk.deleteTree(site);
            }
        }
    }

    /** A blob that was damaged in the site counts as missing, so publishing it again mends it. */
    boolean lacks(Blob blob) throws IOException {
        Path published = site.resolve(blob.file());
        return !blobs.contains(blob.file())
                && !(disk.exists(published) && Sha256.of(disk, published).equals(blob.sha256()));
    }

    private void write(String name, byte[] bytes) throws IOException {
        disk.delete(folder.resolve(name));
        try (OutputStream out = disk.create(folder.resolve(name), PUBLIC)) {
            out.write(bytes);
        }
    }
}
