package dev.keelson.cli.site;

import dev.keelson.release.Channel;
import java.util.Optional;

/** A channel before and after it was pointed at a release. A new channel has no {@code from}. */
public record Move(Optional<Channel> from, Channel to) {
    public boolean dropsExpiry() {
        return from.flatMap(Channel::expires).isPresent() && to.expires().isEmpty();
    }
}
