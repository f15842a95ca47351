package dev.keelson.console.page;

import dev.keelson.console.fleet.Census;
import dev.keelson.console.fleet.Filter;
import dev.keelson.console.fleet.Fit;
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
 */
public record Advice(Shelf shelf, Map<Version, Rollout> halted, Set<Version> failed) {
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
        return Optional.of("is a prerelease").filter(_ -> version.isPrerelease());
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

    /** The newest release that some machine can take, and that nothing speaks against. */
    public Optional<Version> next(Census census) {
        return shelf.versions().stream()
                .limit(NEWEST)
                .filter(version -> caution(version).isEmpty())
                .filter(version ->
                        census.where(cohort -> cohort.status().version().compareTo(version) < 0)
                                        .total()
                                > 0)
                .filter(version -> isDue(version, census))
                .findFirst();
    }

    /** The versions that the machines on a withdrawn one can be moved to, which is one for each channel of theirs. */
    public List<Version> refugesFrom(Version withdrawn, Census census) {
        Census stranded = census.of(Filter.ALL.on(Optional.of(withdrawn)));
        return stranded.cohorts().stream()
                .flatMap(cohort -> shelf.refuge(cohort.status().channel()).stream())
                .distinct()
                .sorted()
                .filter(version -> isDue(version, stranded))
                .toList();
    }

    private boolean isDue(Version version, Census census) {
        return shelf.listed(version)
                .offer()
                .filter(offer -> census.that(Fit.DUE, offer).total() > 0)
                .isPresent();
    }

    private Optional<Choice> choice(Offer offer, Status status) {
        return switch (Fit.of(status, offer)) {
            case DUE ->
                Optional.of(new Choice(
                        offer.version(), true, caution(offer.version()).orElse("")));
            case NO_BUILD -> Optional.of(new Choice(offer.version(), false, "has no build for " + status.platform()));
            case PINNED, HAS_IT -> Optional.empty();
        };
    }
}
