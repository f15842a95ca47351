package dev.keelson.console.rollout;

import dev.keelson.console.fleet.Machine;
import dev.keelson.console.fleet.RequestTransition;
import dev.keelson.console.fleet.Requests;
import dev.keelson.console.fleet.Standing;
import dev.keelson.console.store.Database;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Function;
import org.jdbi.v3.core.statement.Query;
import org.jdbi.v3.core.statement.SqlStatement;

/** Reads and changes the rows of one rollout and its requests. A change must be part of the write that read the rollout. */
record RolloutRows(Database database, Rollout rollout, long now) {
    private static final String REQUESTS = Standing.TABLES + "where r.rollout = :id";

    RolloutRows(Database database, Rollout rollout) {
        this(database, rollout, database.now());
    }

    Situation situation(Optional<String> withdrawal) {
        long awakeSince = new Uptime(database).awakeSince();
        long lastSuccess = query(
                "select coalesce(max(changed_at), 0) from request where rollout = :id and state = 'SUCCEEDED'",
                query -> query.mapTo(Long.class).one());
        // What a machine said before a resume or an outage is out of date.
        long checkAt = Math.max(
                lastSuccess + 1000 * rollout.policy().soakSeconds(), Math.max(rollout.resumedAt(), awakeSince));
        List<Progress.Cell> cells = query(
                "select r.stage, r.wave, " + Standing.SQL + """
                        , r.excused, r.was_stopped, m.seen_at > :checkAt,
                        m.seen_at < :wokeAt or r.state in ('SENT', 'TAKEN') and r.changed_at < :wokeAt, count(*)""" + REQUESTS + " group by 1, 2, 3, 4, 5, 6, 7",
                query -> query.bind("checkAt", checkAt)
                        .bind("wokeAt", now - awakeSince <= Machine.SILENCE.toMillis() ? awakeSince : 0)
                        .map((row, _) -> cell(row))
                        .list());
        return new Situation(rollout, new Progress(cells), checkAt, withdrawal, now);
    }

    /** The machines that a step waits for, by name. */
    List<Awaited> awaited(Step step, Situation situation) {
        String condition = switch (step) {
            case Step.Await(Set<Standing> whom, OptionalInt stage) ->
                Standing.isAmong(whom) + (stage.isPresent() ? " and r.stage = " + stage.getAsInt() : "") + " and "
                        + Requests.isInWaves(situation
                                .progress()
                                .where(cell -> whom.contains(cell.standing()))
                                .waveNumbers());
            case Step.Recheck(Set<Integer> waves) ->
                "m.seen_at <= :checkAt and " + Requests.isInWaves(waves) + " and "
                        + Standing.isAmong(Set.of(Standing.WATCHED, Standing.UPGRADED));
            case Step.Soak _, Step.Wave _, Step.Halt _, Step.Finish _ -> "";
        };
        return condition.isEmpty()
                ? List.of()
                : query(
                        "select m.id, m.name" + REQUESTS + " and " + condition + " order by m.name_key, m.id",
                        query -> query.bind("checkAt", situation.checkAt())
                                .map((row, _) -> new Awaited(row.getString(1), row.getString(2)))
                                .list());
    }

    /** Sends a wave, and says how large it was. Its machines are taken in the order of their requests' ids, which is random. */
    int send(int stage, long size) {
        recall(); // Only the requests of silent machines are still on offer, and a later wave may ask those again.
        update("update request set excused = false where excused and id in (select r.id" + REQUESTS
                + " and r.excused and " + Standing.isAmong(Set.of(Standing.UPGRADED)) + ")");
        int sent = update(RequestTransition.SEND.sql(
                "wave = :wave + 1, changed_at = :now, excused = false, "
                        + "from_key = (select version_key from machine where id = request.machine), "
                        + "was_stopped = was_stopped and not (select running from machine where id = request.machine)",
                "id in (select r.id" + REQUESTS + " and r.state = 'PLANNED' and r.stage = " + stage + " and "
                        + Standing.isAmong(Set.of(Standing.WAITING)) + " order by r.id limit " + size + ")"));
        update("update rollout set wave = wave + 1 where id = :id");
        return sent;
    }

    /** Stops counting what has gone wrong so far, and the groups that did not try the version, against the rollout. */
    void excuse() {
        String passed = "r.stage < (select min(r.stage)" + REQUESTS + " and "
                + Standing.isAmong(Set.of(Standing.WAITING, Standing.BUSY)) + ")";
        update("update request set excused = true where id in (select r.id" + REQUESTS + " and ("
                + Standing.isAmong(Standing.WRONG) + " or " + Standing.isAmong(Breach.UNTRIED) + " and " + passed
                + "))");
    }

    /** Ends the requests that no machine has taken. */
    void endRest(RequestTransition transition, String line) {
        database.change(handle ->
                handle.execute(transition.sql("changed_at = ?, line = ?", "rollout = ?"), now, line, rollout.id()));
    }

    /** Changes the state, and recalls the requests that no machine has taken: only a running rollout offers any. */
    void change(RolloutTransition transition) {
        database.change(handle -> transition.apply(handle, rollout, now));
        recall();
    }

    void endedWell() {
        update("update rollout set ended_well = true where id = :id");
    }

    void log(String line) {
        database.change(handle -> handle.execute(
                "insert into rollout_event select ?, count(*), ?, ? from rollout_event where rollout = ?",
                rollout.id(),
                now,
                line,
                rollout.id()));
    }

    /** A request that has gone out keeps its wave, because its machine may yet turn out to have it. */
    private void recall() {
        update(RequestTransition.RECALL.sql("wave = case offered_at when 0 then 0 else wave end", "rollout = :id"));
    }

    private static Progress.Cell cell(ResultSet row) throws SQLException {
        Standing standing = Standing.of(row.getInt(3));
        // A machine that had stopped before it was asked says nothing against the release by staying stopped.
        boolean excused = row.getBoolean(4) || (row.getBoolean(5) && standing == Standing.STOPPED);
        return new Progress.Cell(
                row.getInt(1), row.getInt(2), standing, excused, row.getBoolean(6), row.getBoolean(7), row.getInt(8));
    }

    private <T> T query(String sql, Function<Query, T> reading) {
        return database.read(handle -> reading.apply(bind(handle.createQuery(sql))));
    }

    private int update(String sql) {
        return database.write(handle -> bind(handle.createUpdate(sql)).execute());
    }

    private <S extends SqlStatement<S>> S bind(S statement) {
        return statement
                .bindMap(Standing.terms(now))
                .bind("id", rollout.id())
                .bind("wave", rollout.wave())
                .bind("now", now);
    }
}
