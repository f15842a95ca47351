package dev.keelson.console.rollout;

import dev.keelson.console.fleet.Fit;
import dev.keelson.console.fleet.Machine;
import dev.keelson.console.fleet.RequestTransition;
import dev.keelson.console.fleet.Status;
import dev.keelson.release.Version;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.statement.PreparedBatch;
import org.jdbi.v3.core.statement.SqlStatement;

/** Writes the rows of a rollout that begins. */
record NewRollout(Handle handle, int id, Plan plan, String by, long now) {
    void insert(Policy policy, Optional<String> channel, List<Machine> machines) {
        Version version = plan.offer().version();
        bind(handle.createUpdate(
                        "insert into rollout (id, version, version_key, asked_by, asked_at, state, group_names, channel, goes_back, "
                                + Policy.COLUMNS
                                + ") values (:id, :version, :key, :by, :now, 'RUNNING', :groups, :channel, :back, "
                                + Policy.VALUES + ")"))
                .bindMap(policy.settings())
                .bind("groups", String.join("\n", plan.groups()))
                .bind("channel", channel.orElse(null))
                .bind(
                        "back",
                        machines.stream()
                                .anyMatch(machine -> machine.status().version().compareTo(version) > 0))
                .execute();
        PreparedBatch requests = handle.prepareBatch("""
                insert into request (id, machine, rollout, version, version_key, asked_by, asked_at, changed_at, state,
                    from_key, stage, no_build, was_stopped, line)
                values (:request, :machine, :id, :version, :key, :by, :now, :now, 'PLANNED', :from, :stage, :noBuild, :stopped, :line)""");
        machines.forEach(machine -> add(requests, machine));
        requests.execute();
        handle.execute(RequestTransition.SKIP.sql("wave = 0", "rollout = ? and no_build"), id);
    }

    private void add(PreparedBatch requests, Machine machine) {
        Status status = machine.status();
        boolean noBuild = plan.fit(machine) == Fit.NO_BUILD;
        bind(requests)
                .bind("request", UUID.randomUUID().toString())
                .bind("machine", machine.id())
                .bind("from", status.version().sortKey())
                .bind("stage", plan.stage(machine.group()))
                .bind("noBuild", noBuild)
                // A withdrawn release may be what stopped it, so it is asked even so.
                .bind("stopped", !status.running() && plan.offer().withdrawn().contains(status.version()))
                .bind(
                        "line",
                        noBuild
                                ? Fit.NO_BUILD
                                        .objection(status, plan.offer().version())
                                        .orElseThrow()
                                : null)
                .add();
    }

    private <S extends SqlStatement<S>> S bind(S statement) {
        Version version = plan.offer().version();
        return statement
                .bind("id", id)
                .bind("version", version.toString())
                .bind("key", version.sortKey())
                .bind("by", by)
                .bind("now", now);
    }
}
