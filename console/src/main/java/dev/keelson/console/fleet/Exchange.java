package dev.keelson.console.fleet;

import dev.keelson.console.store.Database;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.statement.PreparedBatch;

/** What polls change in the database: the reports that come in, and the requests that go out. */
record Exchange(Database database) {
    /**
     * What a machine said with a poll, and when that arrived.
     *
     * @param taken the requests that the machine says it has
     */
    record Report(String machine, Status status, Set<String> taken, long at) {}

    /** A request that has yet to end, and when its machine acknowledged it, or 0. */
    record Open(Order order, long takenAt) {
        /** A poll from before the acknowledgement cannot tell that the machine has lost the request. */
        boolean isMissingFrom(Report report) {
            return !report.taken.contains(order.id()) && report.at > takenAt;
        }
    }

    List<Open> open() {
        return database.read(handle -> handle.select("""
                        select id, machine, version, asked_by, case state when 'TAKEN' then changed_at else 0 end
                        from request where state in ('SENT', 'TAKEN')""")
                .map((row, _) -> new Open(
                        new Order(row.getString(1), row.getString(2), row.getString(3), row.getString(4)),
                        row.getLong(5)))
                .list());
    }

    /** Notes that these requests go out, before they do. Returns those that were not called off in the meantime. */
    List<Order> offer(List<Open> due) {
        return database.write(handle -> {
            due.stream().filter(open -> open.takenAt > 0).forEach(lost -> reopen(handle, lost.order.id()));
            PreparedBatch batch =
                    handle.prepareBatch("update request set offered_at = ? where id = ? and state = 'SENT'");
            due.forEach(open -> batch.add(database.now(), open.order.id()));
            return changed(due, batch).stream().map(Open::order).toList();
        });
    }

    /** Saves each report, unless another console has saved a later one or the machine has been removed. */
    void save(List<Report> reports) {
        database.change(handle -> {
            PreparedBatch statuses = handle.prepareBatch("""
                    update machine set version = :version, version_key = :version_key, platform = :platform,
                        running = :running, pinned = :pinned, channel = :channel, seen_at = :at
                    where id = :id and seen_at <= :at and token_hash is not null""");
            reports.forEach(report -> report.status
                    .bindTo(statuses)
                    .bind("id", report.machine)
                    .bind("at", report.at)
                    .add());
            PreparedBatch acknowledgements = handle.prepareBatch(RequestTransition.ACKNOWLEDGE.sql(
                    "taken = true, line = null, changed_at = ?", "id = ? and machine = ?"));
            for (Report report : changed(reports, statuses)) {
                report.taken.forEach(id -> acknowledgements.add(report.at, id, report.machine));
            }
            acknowledgements.execute();
        });
    }

    /** A request that its machine has lost goes out again, unless its rollout has stopped since. */
    private static void reopen(Handle handle, String id) {
        String ofRollouts = "id = ? and rollout in (select id from rollout where state in (?, ?))";
        handle.execute(RequestTransition.LOSE.sql("taken = false", "id = ?"), id);
        handle.execute(RequestTransition.RECALL.sql("line = null", ofRollouts), id, "PAUSED", "HALTED");
        handle.execute(
                RequestTransition.CALL_OFF.sql("line = 'Its rollout had ended.'", ofRollouts), id, "DONE", "CANCELLED");
    }

    /** Runs a batch that has one statement for each item, and returns the items whose statement changed a row. */
    private static <T> List<T> changed(List<T> items, PreparedBatch batch) {
        int[] rows = batch.execute();
        return IntStream.range(0, rows.length)
                .filter(i -> rows[i] > 0)
                .mapToObj(items::get)
                .toList();
    }
}
