package dev.keelson.console.rollout;

import dev.keelson.console.fleet.Standing;
import dev.keelson.console.store.Counts;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * Why a rollout may not go on.
 *
 * @param cause has no count in it, so that it stays true in the rollout's history
 * @param count the same with the numbers of this moment
 */
record Breach(String cause, String count) {
    /** The standings of machines that lack the version, and have told nothing about it. */
    static final Set<Standing> UNTRIED = Set.of(Standing.AWAY, Standing.PINNED, Standing.NO_BUILD, Standing.UNKNOWN);

    /** What halts a running rollout. Machines that have had no time to call in since an outage do not. */
    static Optional<Breach> halting(Situation situation) {
        return in(situation, cell -> !cell.doubtful());
    }

    /** What still holds of a halt. */
    static Optional<Breach> remaining(Situation situation) {
        Progress pending = situation
                .progress()
                .where(cell -> cell.standing() == Standing.WAITING || cell.standing() == Standing.BUSY);
        return in(situation, _ -> true)
                .or(() -> untriedBefore(pending.firstStage().orElse(0), situation));
    }

    private static Optional<Breach> in(Situation situation, Predicate<Progress.Cell> judged) {
        Rollout rollout = situation.rollout();
        return failures(situation.progress(), rollout.policy().failurePercent())
                .or(() ->
                        silences(situation.progress(), judged, rollout.policy().silencePercent()))
                .or(() -> situation.withdrawal().map(_ -> saying("the publisher has withdrawn " + rollout.version())));
    }

    /** A group goes first so that it can show a fault, and one that has not tried the version has shown nothing. */
    static Optional<Breach> untriedBefore(int stage, Situation situation) {
        return IntStream.range(0, stage)
                .filter(earlier -> isUntried(situation.progress().ofStage(earlier)))
                .mapToObj(earlier -> saying("no machine of the group "
                        + situation.rollout().groups().get(earlier) + " is known to have tried the version"))
                .findFirst();
    }

    private static boolean isUntried(Progress group) {
        return group.where(cell -> !cell.excused()).in(UNTRIED) > 0
                && group.in(Standing.WRONG) + group.in(Standing.UPGRADED, Standing.HAS_IT) == 0;
    }

    /** All waves count, because a machine that was silent may report long after its wave. */
    private static Optional<Breach> failures(Progress progress, long limit) {
        for (Map.Entry<Integer, Progress> wave : progress.waves().entrySet()) {
            Progress tried = wave.getValue().where(Breach::tookPart);
            if (100L * tried.where(cell -> !cell.excused()).in(Standing.FAILED) > limit * tried.total()) {
                String whole = Counts.of(tried.total()) + (tried.equals(wave.getValue()) ? "" : " that took part");
                return Optional.of(new Breach(
                        "more than %d%% of wave %d failed or rolled back".formatted(limit, wave.getKey()),
                        "%s of %s in wave %d failed or rolled back, and the limit is %d%%"
                                .formatted(Counts.of(tried.in(Standing.FAILED)), whole, wave.getKey(), limit)));
            }
        }
        return Optional.empty();
    }

    private static Optional<Breach> silences(Progress progress, Predicate<Progress.Cell> judged, long limit) {
        Progress asked = progress.where(
                cell -> (cell.wave() > 0 && tookPart(cell)) || Standing.UNWELL.contains(cell.standing()));
        Progress counted = asked.where(cell -> !(cell.excused() && Standing.UNWELL.contains(cell.standing())));
        if (100L * counted.where(judged).in(Standing.UNWELL) <= limit * counted.total()) {
            return Optional.empty();
        }
        return Optional.of(new Breach(
                "more than %d%% of the machines that were asked fell silent, stopped or went back".formatted(limit),
                "%s of %s that were asked fell silent, stopped or went back, and the limit is %d%%"
                        .formatted(Counts.of(asked.in(Standing.UNWELL)), Counts.of(asked.total()), limit)));
    }

    /** A machine of a wave that never ran the request must not make the share of those that went wrong look smaller. */
    private static boolean tookPart(Progress.Cell cell) {
        return switch (cell.standing()) {
            case AWAY, BUSY, WAITING, PINNED, PASSED_OVER, CANCELLED -> false;
            default -> true;
        };
    }

    private static Breach saying(String cause) {
        return new Breach(cause, cause);
    }
}
