package dev.keelson.console.fleet;

import dev.keelson.console.site.Offer;
import dev.keelson.release.Platform;
import dev.keelson.release.Version;
import java.util.Optional;

/** Whether a release is for a machine. Plans, rollouts and single requests all go by this. */
public enum Fit {
    DUE,
    PINNED,
    NO_BUILD,
    /** It has that version, or a later one that it may not leave. */
    HAS_IT;

    public static Fit of(Status status, Offer offer) {
        if (status.version().compareTo(offer.version()) >= 0
                && !offer.isRefugeFrom(status.version(), status.channel())) {
            return HAS_IT;
        }
        if (offer.release()
                .buildFor(Platform.parse(status.platform()).orElse(Platform.ANY))
                .isEmpty()) {
            return NO_BUILD;
        }
        return status.isPinned() ? PINNED : DUE;
    }

    /** Why the machine is not asked, or empty if it is. */
    public Optional<String> objection(Status status, Version version) {
        return switch (this) {
            case DUE -> Optional.empty();
            case PINNED -> Optional.of("Its owner has pinned it.");
            case NO_BUILD -> Optional.of(version + " has no build for " + status.platform() + ".");
            case HAS_IT -> Optional.of("It has " + status.version() + " already.");
        };
    }
}
