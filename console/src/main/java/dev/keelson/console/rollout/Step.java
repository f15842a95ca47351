package dev.keelson.console.rollout;

import dev.keelson.console.fleet.Standing;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;

/** What a running rollout does next. */
sealed interface Step {
    /** It waits for the machines in these standings, of this group or else of any. */
    record Await(Set<Standing> whom, OptionalInt stage) implements Step {}

    /** The wave has ended, and it is too soon to ask its machines how they are. */
    record Soak() implements Step {}

    /** The soak is over, and some upgraded machines, of these waves, have yet to call in again. */
    record Recheck(Set<Integer> waves) implements Step {}

    record Wave(int stage, long size) implements Step {}

    record Halt(Breach breach) implements Step {}

    record Finish() implements Step {}

    static Step decide(Situation situation) {
        Progress progress = situation.progress();
        Optional<Breach> breach = Breach.halting(situation);
        if (breach.isPresent()) {
            return new Halt(breach.get());
        }
        if (progress.in(Standing.UNDER_WAY) > 0) {
            return new Await(Standing.UNDER_WAY, OptionalInt.empty());
        }
        if (progress.where(cell -> cell.doubtful() && !cell.excused()).in(Standing.UNWELL) > 0) {
            return new Await(Standing.UNWELL, OptionalInt.empty());
        }
        int firstWatched = firstWatchedWave(progress, situation.rollout().policy());

        Progress unheard = progress.where(cell -> cell.standing() == Standing.WATCHED
                || (cell.standing() == Standing.UPGRADED && cell.wave() >= firstWatched && !cell.checked()));
        if (unheard.total() > 0) {
            return situation.now() <= situation.checkAt() ? new Soak() : new Recheck(unheard.waveNumbers());
        }
        return next(
                situation, progress.where(cell -> cell.wave() >= firstWatched).in(Standing.UPGRADED));
    }

    /**
     * A wave grows only on machines that have called in since the last one. Those of the latest waves are asked to, as
     * far back as it takes to find enough for the largest wave.
     */
    private static int firstWatchedWave(Progress progress, Policy policy) {
        int survivors = 0;
        for (Map.Entry<Integer, Progress> wave : progress.waves().entrySet()) {
            survivors += wave.getValue().in(Standing.UPGRADED);
            if (2L * survivors >= policy.largestWave()) {
                return wave.getKey();
            }
        }
        return 0;
    }

    private static Step next(Situation situation, int survivors) {
        Progress pending = situation.progress().where(cell -> switch (cell.standing()) {
            case WAITING, BUSY -> true;
            case AWAY -> cell.doubtful();
            default -> false;
        });
        if (pending.firstStage().isEmpty()) {
            return new Finish();
        }
        int stage = pending.firstStage().getAsInt();
        Optional<Breach> untried = Breach.untriedBefore(stage, situation);
        if (untried.isPresent()) {
            return new Halt(untried.get());
        }
        return pending.ofStage(stage).in(Standing.WAITING) > 0
                ? new Wave(stage, situation.rollout().policy().waveAfter(survivors))
                : new Await(Set.copyOf(pending.ofStage(stage).standings()), OptionalInt.of(stage));
    }
}
