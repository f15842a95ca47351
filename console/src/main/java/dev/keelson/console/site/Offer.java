package dev.keelson.console.site;

import dev.keelson.release.Release;
import dev.keelson.release.Version;
import java.util.Optional;
import java.util.Set;

/**
 * A release that machines can be asked to take, with what decides whether one may go back to it.
 *
 * @param withdrawn the versions that the signed site has withdrawn
 * @param channels the names of the channels that offer this release
 */
public record Offer(Release release, Set<Version> withdrawn, Set<String> channels) {
    public Version version() {
        return release.version();
    }

    /**
     * Whether a machine on that version and channel may go back to this one. It is the only downgrade that a console
     * asks for, and the machine checks it again against the signed site.
     */
    public boolean isRefugeFrom(Version installed, Optional<String> channel) {
        return withdrawn.contains(installed) && channel.map(channels::contains).orElse(!channels.isEmpty());
    }
}
