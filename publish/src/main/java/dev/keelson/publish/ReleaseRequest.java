package dev.keelson.publish;

import dev.keelson.release.Version;
import java.util.Optional;

/**
 * A release to add to a site.
 *
 * @param channel the channel to move to it, if any
 * @param checkVersion whether to run each program that can run here, and refuse one that reports another version
 * @param deltas how many earlier releases get a delta, from 0 to {@link #MOST_DELTAS}
 * @param notes plain text of at most {@link #NOTES_BYTES}, or empty
 * @param fetchRuntimes whether Java may be downloaded, for the installer on a platform that lacks it and for the product
 */
public record ReleaseRequest(
        Version version,
        ArtifactSet artifacts,
        Optional<ChannelTarget> channel,
        boolean checkVersion,
        int deltas,
        String notes,
        boolean fetchRuntimes) {
    public static final int MOST_DELTAS = 20;
    public static final int NOTES_BYTES = 64 << 10;

    public ReleaseRequest(
            Version version, ArtifactSet artifacts, Optional<ChannelTarget> channel, boolean checkVersion, int deltas) {
        this(version, artifacts, channel, checkVersion, deltas, "", true);
    }

    public ReleaseRequest {
        if (artifacts.all().isEmpty()) {
            throw new IllegalArgumentException("a release needs an artifact");
        }
        if (deltas < 0 || deltas > MOST_DELTAS) {
            throw new IllegalArgumentException("deltas must be from 0 to " + MOST_DELTAS);
        }
    }
}
