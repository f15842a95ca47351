package dev.keelson.console.rollout;

import dev.keelson.console.rollout.Ledger.Candidate;
import dev.keelson.console.store.Database;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Carries the running rollout on. Every console does, and each step is one transaction, so there is no leader. */
public record Conductor(Database database) {
    /** A longer gap between steps was an outage of ours, in which no machine could be heard. */
    private static final Duration LONGEST_GAP = Duration.ofSeconds(15);

    /** Returns the machines that the rollout is waiting to hear from. */
    public List<String> step() {
        if (database.read(Ledger::open).isEmpty()) {
            return List.of();
        }
        return database.write(handle -> {
            long now = database.now();
            // What was heard before an outage is old news, so a wave's check that is past is made again.
            handle.execute("""
                    update rollout set awake_since = ?, check_at = case when check_at between 1 and ? then ? else check_at end
                    where state not in ('DONE', 'CANCELLED') and ticked_at < ?""", now, now, now, now - LONGEST_GAP.toMillis());
            handle.execute("update rollout set ticked_at = ? where state not in ('DONE', 'CANCELLED')", now);
            return Ledger.open(handle)
                    .filter(rollout -> rollout.state() == Rollout.State.RUNNING)
                    .map(rollout -> step(new Ledger(handle, rollout, now)))
                    .orElse(List.of());
        });
    }

    private static List<String> step(Ledger ledger) {
        ledger.recallFromSilent();
        Tally tally = ledger.tally();
        switch (Step.decide(ledger.rollout(), tally, ledger.now())) {
            case Step.Wait() -> {}
            case Step.Soak() -> ledger.startSoak();
            case Step.RollCall() -> {
                return ledger.soaking();
            }
            case Step.Wave(long size) -> sendWave(ledger, size);
            case Step.Halt(String reason) -> {
                ledger.excuse();
                ledger.enter(Rollout.State.HALTED, "Halted: " + reason);
            }
            case Step.Finish() -> finish(ledger, tally);
        }
        return List.of();
    }

    private static void sendWave(Ledger ledger, long size) {
        Rollout rollout = ledger.rollout();
        List<Candidate> wave = new ArrayList<>();
        for (Candidate candidate : ledger.ready()) {
            if (candidate.version().compareTo(rollout.version()) >= 0) {
                ledger.skip(candidate, "It has " + candidate.version() + " already.");
            } else if (wave.size() < size) {
                wave.add(candidate);
            }
        }
        if (!wave.isEmpty()) {
            ledger.send(wave);
            ledger.log("Wave " + (rollout.wave() + 1) + " went to " + Rollouts.machines(wave.size()) + ".");
        }
    }

    private static void finish(Ledger ledger, Tally tally) {
        int missed = ledger.dropPlanned("SKIPPED", "It was silent, stopped or busy, so it was not asked.");
        String rest = missed == 0 ? "" : ", and passed over " + missed + " that could not be reached";
        ledger.enter(Rollout.State.DONE, "Upgraded " + Rollouts.machines(tally.upgraded()) + rest + ".");
    }
}
