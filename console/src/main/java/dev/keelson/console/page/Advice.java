package dev.keelson.console.page;

import dev.keelson.console.fleet.Census;
import dev.keelson.console.fleet.Filter;
import dev.keelson.console.fleet.Fit;
import dev.keelson.console.fleet.Machine;
import dev.keelson.console.fleet.Status;
import dev.keelson.console.rollout.Rollout;
import dev.keelson.console.site.Offer;
import dev.keelson.console.site.Shelf;
import dev.keelson.release.Version;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Which releases a page may put forward.
 *
 * @param halted the latest rollout in which each version halted
 * @param failed the versions that have failed on the machine, or in the fleet, that the advice is for
 * @param census the enrolled machines
 */
public record Advice(Shelf shelf, Map<Version, Rollout> halted, Set<Version> failed, Census census) {
    /** Each release costs a check of its signature, so a page looks no further back than this. */
    static final int NEWEST = 30;

    /**
     * A version that a machine lacks.
     *
     * @param caution why it is not put forward, or empty
     */
    public record Choice(Version version, boolean possible, String caution) {}

    /** Why a version is never chosen for the operator, if it is not. */
    public Optional<String> caution(Version version) {
        if (halted.containsKey(version)) {
            return Optional.of("has halted a rollout");
        }
        if (failed.contains(version)) {
            return Optional.of("has failed before");
        }
        if (isAiling(version)) {
            return Optional.of("is stopped or silent on most of its machines");
        }
        return Optional.of("is a prerelease").filter(_ -> version.isPrerelease());
    }

    /** A release can pass every check of its rollout, and kill its machines afterwards. */
    public boolean isAiling(Version version) {
        Census theirs = census.of(Filter.ALL.on(Optional.of(version)));
        return theirs.total() > 2 * theirs.in(Machine.Condition.RUNNING);
    }

    /** Newest first. */
    public List<Choice> choicesFor(Status status) {
        boolean mayGoBack = shelf.withdrawal(status.version()).isPresent();
        return shelf.versions().stream()
                .limit(NEWEST)
                .filter(version -> mayGoBack || version.compareTo(status.version()) > 0)
                .flatMap(version -> shelf.listed(version).offer().stream())
                .flatMap(offer -> choice(offer, status).stream())
                .toList();
    }

    /** The newest release that some machine can take and has been offered by its channel, and that nothing speaks against. */
    public Optional<Version> next() {
        return shelf.versions().stream()
                .limit(NEWEST)
                .filter(version -> caution(version).isEmpty())
                .filter(version -> isDue(
                        version,
                        census.where(cohort -> cohort.status().version().compareTo(version) < 0
                                && !isAhead(version, cohort.status()))))
                .findFirst();
    }

    /** The versions that the machines on a withdrawn one can be moved to, which is one for each channel of theirs. */
    public List<Version> refugesFrom(Version withdrawn) {
        Census stranded = census.of(Filter.ALL.on(Optional.of(withdrawn)));
        return stranded.cohorts().stream()
                .flatMap(cohort -> shelf.refuge(cohort.status().channel()).stream())
                .distinct()
                .sorted()
                .filter(version -> isDue(version, stranded))
                .toList();
    }

    private boolean isDue(Version version, Census machines) {
        return machines.total() > 0
                && shelf.listed(version)
                        .offer()
                        .filter(offer -> machines.that(Fit.DUE, offer).total() > 0)
                        .isPresent();
    }

    private boolean isAhead(Version version, Status status) {
        return shelf.channelOf(status.channel())
                .filter(channel -> version.compareTo(channel.newest()) > 0)
                .isPresent();
    }

    private Optional<Choice> choice(Offer offer, Status status) {
        Version version = offer.version();
        return switch (Fit.of(status, offer)) {
            case DUE ->
                Optional.of(new Choice(
                        version,
                        true,
                        caution(version).orElse(isAhead(version, status) ? "is ahead of its channel" : "")));
            case NO_BUILD -> Optional.of(new Choice(version, false, "has no build for " + status.platform()));
            case PINNED, HAS_IT -> Optional.empty();
        };
    }
}
