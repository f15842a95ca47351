package dev.keelson.console.fleet;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import dev.keelson.console.access.Audit;
import dev.keelson.console.site.Offer;
import dev.keelson.console.store.Database;
import dev.keelson.console.store.Refusal;
import dev.keelson.console.store.Slice;
import dev.keelson.release.Version;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.UUID;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.statement.Query;

/** Every request that was ever made, and where its machine stands. */
public record Requests(Database database, Machines machines, Audit audit) {
    /** A machine's latest request is an open one, or else the last that went out. */
    private static final String LATEST = """
            (select id from request where machine = x.id and (state in ('SENT', 'TAKEN') or offered_at > 0 or receipt is not null)
                order by state in ('SENT', 'TAKEN') desc, changed_at desc limit 1)""";

    private static final String BY_CONCERN = Standing.SQL + ", r.wave desc, m.name_key";

    /** Which of a rollout's requests to list. */
    public record Selection(Optional<Standing> standing, OptionalInt wave, OptionalInt stage) {
        public static final Selection ALL = new Selection(Optional.empty(), OptionalInt.empty(), OptionalInt.empty());

        public Selection in(Standing other) {
            return new Selection(Optional.of(other), wave, stage);
        }

        public Selection ofWave(int other) {
            return new Selection(standing, OptionalInt.of(other), stage);
        }

        public Selection ofStage(int other) {
            return new Selection(standing, wave, OptionalInt.of(other));
        }

        private String sql() {
            return standing.map(it -> " and " + Standing.isAmong(Set.of(it))).orElse("")
                    + (wave.isPresent() ? " and r.wave = " + wave.getAsInt() : "")
                    + (stage.isPresent() ? " and r.stage = " + stage.getAsInt() : "");
        }
    }

    public Request ask(String machineId, Offer offer, String by) {
        return database.write(handle -> {
            Machine machine = machines.get(machineId);
            if (!machine.isEnrolled()) {
                throw Refusal.conflict("It has left the fleet.");
            }
            if (latestOf(machine).filter(latest -> latest.state().isOpen()).isPresent()) {
                throw Refusal.conflict("It has a request already.");
            }
            Fit.of(machine.status(), offer)
                    .objection(machine.status(), offer.version())
                    .ifPresent(objection -> {
                        throw Refusal.conflict(objection);
                    });
            String id = UUID.randomUUID().toString();
            handle.execute(
                    """
                    insert into request (id, machine, version, version_key, from_key, asked_by, asked_at, state, changed_at)
                    values (?, ?, ?, ?, ?, ?, ?, 'SENT', ?)""",
                    id,
                    machineId,
                    offer.version().toString(),
                    offer.version().sortKey(),
                    machine.status().version().sortKey(),
                    by,
                    database.now(),
                    database.now());
            audit.record(
                    by,
                    "Asked " + machine.name() + " to go from "
                            + machine.status().version() + " to " + offer.version() + ".",
                    machine.page());
            return get(id);
        });
    }

    public Request withdraw(String id, String by) {
        return database.write(handle -> {
            Request request = get(id);
            if (!request.canBeWithdrawn()) {
                throw Refusal.conflict("It is too late to withdraw that request.");
            }
            handle.execute(
                    RequestTransition.CANCEL.sql("changed_at = ?, line = ?", "id = ?"),
                    database.now(),
                    "Withdrawn by " + by + ".",
                    id);
            audit.record(
                    by,
                    "Withdrew the request that " + request.machine().name() + " go to " + request.version() + ".",
                    request.machine().page());
            return get(id);
        });
    }

    /** Stores a receipt, unless its request has ended for good. Another machine's request is refused as unknown. */
    public void finish(String machine, Receipt receipt) {
        database.change(handle -> {
            Optional<Receipt> earlier = handle.select(
                            "select receipt from request where id = ? and machine = ?", receipt.operationId(), machine)
                    .map((row, _) -> Optional.ofNullable(row.getString(1)).map(Receipt::stored))
                    .findOne()
                    .orElseThrow(() -> Refusal.unknown("request"));
            handle.execute(
                    RequestTransition.onReceipt(earlier, receipt)
                            .sql("changed_at = ?, line = ?, receipt = ?", "id = ?"),
                    database.now(),
                    receipt.line(),
                    receipt.json().toString(),
                    receipt.operationId());
        });
    }

    public Request get(String id) {
        return select("r.id = :value", id).stream().findFirst().orElseThrow(() -> Refusal.unknown("request"));
    }

    public Optional<Request> latestOf(Machine machine) {
        return Optional.ofNullable(latestOf(List.of(machine)).get(machine.id()));
    }

    /** By the machine's id, for those that have one. */
    public Map<String, Request> latestOf(List<Machine> listed) {
        String sql = "select " + Request.COLUMNS + Standing.TABLES + "where r.id in (select " + LATEST
                + " from machine x where x.id in (<ids>))";
        return listed.isEmpty()
                ? Map.of()
                : database.read(handle -> query(handle, sql)
                        .bindList("ids", listed.stream().map(Machine::id).toList())
                        .map((row, _) -> Request.read(row))
                        .collect(toMap(request -> request.machine().id(), request -> request)));
    }

    /** Newest first. */
    public Slice<Request> ofMachine(String machine, int page) {
        return slice("r.machine = :value", machine, "r.changed_at desc", page);
    }

    /** The machines of most concern come first, and among equals those of the latest wave. */
    public Slice<Request> ofRollout(int rollout, Selection selection, int page) {
        return slice("r.rollout = :value" + selection.sql(), rollout, BY_CONCERN, page);
    }

    /** The first page of {@link #ofRollout}, for a caller that knows the total, and which older waves are on that page. */
    public Slice<Request> topOfRollout(int rollout, Set<Integer> waves, int latestWave, int total) {
        String condition = "r.rollout = :value and (r.wave > " + latestWave + " or " + isInWaves(waves) + ")";
        return Slice.of(1, total, rows(condition, rollout, BY_CONCERN));
    }

    /** A condition that spares the database a look at the machines of every other wave. */
    public static String isInWaves(Set<Integer> waves) {
        return waves.isEmpty()
                ? "false"
                : waves.stream().sorted().map(String::valueOf).collect(joining(", ", "r.wave in (", ")"));
    }

    /** The versions that have failed on this machine, or on any if the id is empty. */
    public Set<Version> failedVersions(String machine) {
        return database.read(handle -> handle.select(
                        "select distinct version from request where state = 'FAILED' and ? in ('', machine)", machine)
                .map((row, _) -> Version.parse(row.getString(1)).orElseThrow())
                .set());
    }

    /** Of one rollout, or of all requests. */
    public Map<Request.State, Integer> countByState(OptionalInt rollout) {
        String where = rollout.isPresent() ? "where rollout = " + rollout.getAsInt() : "";
        return database.read(handle -> handle.select("select state, count(*) from request " + where + " group by state")
                .reduceResultSet(new EnumMap<>(Request.State.class), (counts, row, _) -> {
                    counts.put(Request.State.valueOf(row.getString(1)), row.getInt(2));
                    return counts;
                }));
    }

    private Slice<Request> slice(String condition, Object value, String order, int page) {
        int total = database.read(handle -> query(handle, "select count(*)" + Standing.TABLES + "where " + condition)
                .bind("value", value)
                .mapTo(Integer.class)
                .one());
        return Slice.of(page, total, rows(condition, value, order));
    }

    /** The inner query sorts narrow rows, and only one page of them is then read in full. */
    private Slice.Rows<Request> rows(String condition, Object value, String order) {
        String sorted = " order by " + order + ", r.id";
        return limit -> select(
                "r.id in (select r.id" + Standing.TABLES + "where " + condition + sorted + limit + ")" + sorted, value);
    }

    private List<Request> select(String clauses, Object value) {
        return database.read(handle -> query(handle, "select " + Request.COLUMNS + Standing.TABLES + "where " + clauses)
                .bind("value", value)
                .map((row, _) -> Request.read(row))
                .list());
    }

    private Query query(Handle handle, String sql) {
        return handle.createQuery(sql).bindMap(Standing.terms(database.now()));
    }
}
