package dev.keelson.console.rollout;

import dev.keelson.console.fleet.RequestTransition;
import dev.keelson.console.site.Shelf;
import dev.keelson.console.store.Counts;
import dev.keelson.console.store.Database;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * Advances the running rollouts. Every console runs a driver, and each change is decided again in the transaction that
 * makes it, so no leader is needed.
 */
public record RolloutDriver(Database database, Rollouts rollouts, Announcer announcer, Supplier<Shelf> site) {
    /** Takes one step of each, and returns the ids of the machines that should call in again now. */
    public List<String> step() {
        new Uptime(database).beat();
        List<String> summoned = new ArrayList<>();
        for (Rollout rollout : rollouts.open()) {
            if (rollout.state() == Rollout.State.RUNNING) {
                step(rollout, site.get()).forEach(machine -> summoned.add(machine.id()));
            }
        }
        return summoned;
    }

    /** Most steps change nothing, so the first look takes no turn from the writers. */
    private List<Awaited> step(Rollout rollout, Shelf shelf) {
        Situation situation = rollouts.forDriver(rollout, shelf);
        Step step = Step.decide(situation);
        switch (step) {
            case Step.Recheck _ -> {
                return new RolloutRows(database, rollout, situation.now()).awaited(step, situation);
            }
            case Step.Await _, Step.Soak _ -> {}
            case Step.Wave _, Step.Halt _, Step.Finish _ ->
                database.change(_ -> act(rollouts.get(rollout.id()), shelf));
        }
        return List.of();
    }

    private void act(Rollout rollout, Shelf shelf) {
        if (rollout.state() != Rollout.State.RUNNING) {
            return;
        }
        RolloutRows rows = new RolloutRows(database, rollout);
        Situation situation = rows.situation(shelf.withdrawal(rollout.version()));
        switch (Step.decide(situation)) {
            case Step.Await _, Step.Soak _, Step.Recheck _ -> {}
            case Step.Wave(int stage, long size) -> {
                String group = rollout.groups().isEmpty()
                        ? ""
                        : " in " + rollout.groups().get(stage);
                RolloutRows later = new RolloutRows(database, rollout); // Counting a large fleet takes a while.
                later.log("Wave " + (rollout.wave() + 1) + " went to " + Counts.of(later.send(stage, size), "machine")
                        + group + ".");
            }
            case Step.Halt(Breach breach) -> {
                rows.change(RolloutTransition.HALT);
                rows.log("Halted: " + breach.cause() + ".");
                announcer.announce(rollout.id(), shelf);
            }
            case Step.Finish() -> {
                finish(rows);
                announcer.announce(rollout.id(), shelf);
            }
        }
    }

    private static void finish(RolloutRows rows) {
        rows.change(RolloutTransition.FINISH);
        rows.endRest(RequestTransition.SKIP, "The rollout ended before it took the request.");
        Situation after = rows.situation(Optional.empty());
        rows.log(after.ending());
        if (after.health() == Situation.Health.WELL) {
            rows.endedWell();
        }
    }
}
