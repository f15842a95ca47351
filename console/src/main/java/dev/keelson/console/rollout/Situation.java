package dev.keelson.console.rollout;

import dev.keelson.console.fleet.Standing;
import dev.keelson.console.store.Counts;
import dev.keelson.json.Json;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/**
 * A rollout as it stands at one moment. The driver acts on this and the pages tell of it, so the two cannot disagree.
 *
 * @param checkAt when the latest wave's machines must be heard from again
 * @param withdrawal the publisher's reason, if its version has been withdrawn
 */
public record Situation(Rollout rollout, Progress progress, long checkAt, Optional<String> withdrawal, long now) {
    private static final Set<Standing> GOT_IT =
            Set.of(Standing.UPGRADED, Standing.SILENT, Standing.STOPPED, Standing.WENT_BACK);

    /** How the machines are, taken together. */
    public enum Health {
        WELL,
        /** None has gone wrong, and some may lack the version for a reason that is not their owner's or the publisher's. */
        INCOMPLETE,
        UNWELL
    }

    /** The latest event or, for a halt, what holds it now. */
    public String line() {
        if (rollout.state() != Rollout.State.HALTED) {
            return rollout.line();
        }
        return Breach.remaining(this)
                .map(breach -> "Halted: " + breach.count() + ".")
                .orElse(rollout.line() + " At present, no limit is exceeded.");
    }

    public Health health() {
        if (progress.in(Standing.WRONG) > 0) {
            return Health.UNWELL;
        }
        int open = progress.in(Standing.UNDER_WAY)
                + progress.in(Standing.UNKNOWN, Standing.PASSED_OVER, Standing.CANCELLED);
        return open > 0 ? Health.INCOMPLETE : Health.WELL;
    }

    /** The machines that have gone wrong, such as "3 fell silent and 1 failed", or empty. */
    public String wrong() {
        return counted(Standing.WRONG::contains);
    }

    /** Whether all that is wrong is services that were stopped before they were asked, which says nothing against the release. */
    public boolean hasOnlyLeftStopped() {
        return progress.in(Standing.STOPPED) > 0
                && progress.in(Standing.STOPPED) == progress.in(Standing.WRONG)
                && progress.newlyWrong() == 0
                && (rollout.goesBack() || rollout.resumedAt() == 0);
    }

    /** The line of a rollout that finishes now, which accounts for every machine. */
    String ending() {
        String since = counted(standing -> GOT_IT.contains(standing) && standing != Standing.UPGRADED);
        String rest = counted(standing -> !GOT_IT.contains(standing));
        return (rollout.goesBack() ? "Moved " : "Upgraded ")
                + (rest.isEmpty() ? "" : Counts.of(progress.in(GOT_IT)) + " of ")
                + Counts.of(progress.total(), "machine")
                + (since.isEmpty() ? "" : ", of which " + since)
                + (rest.isEmpty() ? "." : "; " + rest + ".");
    }

    /** The fields that the API and the webhook share. */
    public Json toJson() {
        Json machines = new Json();
        for (Standing standing : Standing.values()) {
            machines.put(standing.word(), progress.in(standing));
        }
        return rollout.toJson().put("line", line()).put("machines", machines);
    }

    private String counted(Predicate<Standing> which) {
        return Counts.list(progress.standings().stream()
                .filter(which)
                .map(standing -> counted(standing, progress.in(standing)))
                .toList());
    }

    private static String counted(Standing standing, int count) {
        String was = count == 1 ? "was " : "were ";
        return Counts.of(count) + " "
                + switch (standing) {
                    case SILENT -> "fell silent";
                    case STOPPED -> was + "stopped";
                    case WENT_BACK -> "went back";
                    case LOST -> "fell silent with no result";
                    case OVERDUE -> "gave no result";
                    case FAILED -> "failed";
                    case UNKNOWN -> "had an unknown outcome";
                    case UPGRADING, ASKED, WATCHED, UPGRADED -> was + "under way";
                    case HAS_IT -> "got it another way";
                    case NEWER -> "had a later version";
                    case AWAY, BUSY, WAITING, PASSED_OVER -> was + "passed over";
                    case PINNED -> was + "pinned";
                    case NO_BUILD -> "had no build";
                    case CANCELLED -> was + "called off";
                    case REMOVED -> "left the fleet";
                };
    }
}
