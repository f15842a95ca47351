package dev.keelson.publish.site;

import dev.keelson.os.Disk;
import dev.keelson.release.Blob;
import dev.keelson.release.Build;
import dev.keelson.release.ReleaseException;
import dev.keelson.release.Repacker;
import dev.keelson.release.ZstdPayload;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongConsumer;

/** Gives the builds of one release their zstd payloads, where those pay, and adds the blobs to the draft. */
final class ZstdMaker {
    /** For less, loading the decoder costs a machine more time than it saves. */
    private static final long SMALLEST_PAYLOAD = 1 << 20;

    /** {@link ZstdEffort#THOROUGH} takes about ten seconds of one core for this much. */
    private static final long LARGEST_THOROUGH = 64 << 20;

    private static final long SLOW_BYTES = 32 << 20;

    private final Disk disk;
    private final Draft draft;
    private final boolean quickly;
    private final LongConsumer slow;

    /** By the digest of the gzip payload, which platforms and releases may share. Empty where zstd does not pay. */
    private final Map<String, Optional<ZstdPayload>> known = new HashMap<>();

    /**
     * What the published builds have is used again.
     *
     * @param quickly whether to spare the time of packing thoroughly
     * @param slow is told the mebibytes of a payload that takes a while, before the wait begins
     */
    ZstdMaker(Disk disk, Draft draft, Collection<Build> published, boolean quickly, LongConsumer slow) {
        this.quickly = quickly;
        this.slow = slow;
        this.disk = disk;
        this.draft = draft;
        published.forEach(build -> build.zstd().forEach(zstd -> known.put(zstd.of(), Optional.of(zstd))));
    }

    Build addTo(Build build) throws IOException {
        if (build.downloadSize() < SMALLEST_PAYLOAD) {
            return build;
        }
        List<ZstdPayload> all = new ArrayList<>();
        for (Repacker payload : Repacker.of(build, draft.listing(build))) {
            String digest = payload.gzip().sha256();
            Optional<ZstdPayload> zstd = known.getOrDefault(digest, Optional.empty());
            if (!known.containsKey(digest)
                    || (zstd.isPresent() && isLost(zstd.get().blob()))) {
                // A runtime comes with every platform, so thorough packing would add minutes to a first release.
                boolean thorough = !quickly
                        && payload.size() <= LARGEST_THOROUGH
                        && payload.gzip().equals(build.payload());
                zstd = make(payload, thorough ? ZstdEffort.THOROUGH : ZstdEffort.QUICK);
                known.put(digest, zstd);
            }
            zstd.ifPresent(all::add);
        }
        return build.withZstd(all);
    }

    /** A live site is taken to have what its documents name. */
    private boolean isLost(Blob blob) throws IOException {
        return draft.live().isEmpty() && draft.lacks(blob);
    }

    /** Content that gzip has hardly shrunk is packed already, and is not tried. */
    private Optional<ZstdPayload> make(Repacker payload, ZstdEffort effort) throws IOException {
        long gzip = payload.gzip().size();
        if (gzip < SMALLEST_PAYLOAD || !isClearlyLess(gzip, payload.size())) {
            return Optional.empty();
        }
        if (payload.size() > (effort == ZstdEffort.THOROUGH ? SLOW_BYTES : 10 * SLOW_BYTES)) {
            slow.accept(payload.size() >> 20);
        }
        Path file = draft.scratch().resolve("zstd");
        ZstdPayload zstd;
        try (OutputStream out = disk.create(file, Draft.PUBLIC)) {
            zstd = payload.repack(draft::openBlob, effort, out);
        } catch (ReleaseException unreadable) {
            // Only a runtime that is carried over from the site can be unreadable, and the release can do without this.
            return Optional.empty();
        }
        if (!isClearlyLess(zstd.blob().size(), gzip)) {
            return Optional.empty();
        }
        draft.adopt(zstd.blob(), file);
        return Optional.of(zstd);
    }

    /** Whether it saves a twentieth. */
    private static boolean isClearlyLess(long size, long other) {
        return size <= other - other / 20;
    }
}
