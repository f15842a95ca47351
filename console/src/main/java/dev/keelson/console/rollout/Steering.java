package dev.keelson.console.rollout;

import dev.keelson.console.access.Audit;
import dev.keelson.console.fleet.Filter;
import dev.keelson.console.fleet.Fit;
import dev.keelson.console.fleet.Machine;
import dev.keelson.console.fleet.Machines;
import dev.keelson.console.fleet.RequestTransition;
import dev.keelson.console.site.Shelf;
import dev.keelson.console.store.Counts;
import dev.keelson.console.store.Database;
import dev.keelson.console.store.Refusal;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;

/** What operators do with rollouts. */
public record Steering(Database database, Machines machines, Rollouts rollouts, Announcer announcer, Audit audit) {
    /** Plans a request for each machine that the plan covers and that lacks the version. {@link RolloutDriver} sends them. */
    public Rollout start(Plan plan, Policy policy, Shelf shelf, String by) {
        return database.write(_ -> begin(
                plan,
                policy,
                machines.all(Filter.ALL).stream()
                        .filter(machine -> plan.covers(machine.group(), machine.status()))
                        .toList(),
                Optional.empty(),
                shelf,
                by));
    }

    /** The open rollout that keeps one through these groups from starting. One of a withdrawn version gives way. */
    public Optional<Rollout> obstacle(List<String> groups, Shelf shelf) {
        return rollouts.open().stream()
                .filter(open -> open.overlaps(groups)
                        && shelf.withdrawal(open.version()).isEmpty())
                .findFirst();
    }

    public Rollout pause(int id, String by) {
        return steer(id, RolloutTransition.PAUSE, "Paused", by, "", _ -> {});
    }

    /**
     * Goes on, in spite of what has gone wrong so far.
     *
     * @param seen how many machines the operator was told had gone wrong. It is refused if more have by now. A script is
     *     told nothing, and accepts what has gone wrong only by resuming a halt.
     */
    public Rollout resume(int id, OptionalInt seen, Shelf shelf, String by) {
        return steer(id, RolloutTransition.RESUME, "Resumed", by, "", rows -> {
            Rollout rollout = rows.rollout();
            shelf.requireCatalog();
            if (shelf.withdrawal(rollout.version()).isPresent()) {
                throw Refusal.conflict(rollout.version() + " has been withdrawn, so its rollout cannot go on.");
            }
            if (seen.isPresent() && rows.situation(Optional.empty()).progress().newlyWrong() > seen.getAsInt()) {
                throw Refusal.conflict("More machines have gone wrong since you looked, so it was not resumed.");
            }
            if (seen.isPresent() || rollout.state() == Rollout.State.HALTED) {
                rows.excuse();
            }
        });
    }

    public Rollout cancel(int id, Shelf shelf, String by) {
        return cancel(id, shelf, by, "");
    }

    private Rollout cancel(int id, Shelf shelf, String by, String why) {
        return steer(id, RolloutTransition.CANCEL, "Cancelled", by, why, rows -> {
            rows.endRest(RequestTransition.CALL_OFF, "The rollout was cancelled.");
            announcer.announce(id, shelf);
        });
    }

    /** It must be part of the write that read the machines. */
    Rollout begin(Plan plan, Policy policy, List<Machine> covered, Optional<String> channel, Shelf shelf, String by) {
        obstacle(plan.groups(), shelf).ifPresent(other -> {
            throw Refusal.conflict("Rollout " + other.id() + " has not ended. Let it finish, or cancel it.");
        });
        List<Machine> lacking = covered.stream()
                .filter(machine -> plan.fit(machine) != Fit.HAS_IT)
                .toList();
        if (lacking.stream().noneMatch(machine -> plan.fit(machine) == Fit.DUE)) {
            throw Refusal.conflict("No machine can upgrade to " + plan.offer().version() + ".");
        }
        cancelOverlapping(plan.groups(), shelf, by);
        int id = rollouts.count() + 1;
        database.change(
                handle -> new NewRollout(handle, id, plan, by, database.now()).insert(policy, channel, lacking));
        if (lacking.size() >= Rollouts.LARGE) {
            database.sampleRequests();
        }
        String scope = Counts.of(lacking.size(), "machine")
                + (plan.groups().isEmpty() ? "" : " in " + String.join(", then ", plan.groups()));
        Rollout rollout = rollouts.get(id);
        new RolloutRows(database, rollout).log("Started by " + by + ", for " + scope + ".");
        audit.record(by, "Started " + rollout.title() + ", for " + scope + ".", rollout.page());
        return rollouts.get(id);
    }

    void cancelOverlapping(List<String> groups, Shelf shelf, String by) {
        rollouts.open().stream()
                .filter(open -> open.overlaps(groups))
                .forEach(open -> cancel(open.id(), shelf, by, ", to start another"));
    }

    private Rollout steer(
            int id, RolloutTransition transition, String verb, String by, String why, Consumer<RolloutRows> more) {
        return database.write(_ -> {
            RolloutRows rows = new RolloutRows(database, rollouts.get(id));
            rows.change(transition);
            rows.log(verb + " by " + by + why + ".");
            more.accept(rows);
            audit.record(
                    by,
                    verb + " " + rows.rollout().title() + why + ".",
                    rows.rollout().page());
            return rollouts.get(id);
        });
    }
}
