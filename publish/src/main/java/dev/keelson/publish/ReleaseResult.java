package dev.keelson.publish;

import dev.keelson.release.Platform;
import java.util.List;
import java.util.Optional;

/** What a {@link ReleaseRequest} did to the site. */
public sealed interface ReleaseResult {
    /** Empty when no channel was asked for, or a repeated release found its channel there already or further on. */
    Optional<ChannelMove> move();

    /**
     * The release is new.
     *
     * @param withoutRuntime those of its platforms for which the site has no runtime, so the installer needs Java there
     */
    record Published(List<Platform> platforms, List<Platform> withoutRuntime, Optional<ChannelMove> move)
            implements ReleaseResult {}

    /**
     * The site already had this release, with the same bytes.
     *
     * @param siteChanged whether any file had to be written: a newer installer, a channel, or a damaged file of this release
     */
    record AlreadyPublished(boolean siteChanged, Optional<ChannelMove> move) implements ReleaseResult {}
}
