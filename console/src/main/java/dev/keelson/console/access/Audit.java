package dev.keelson.console.access;

import dev.keelson.console.store.Database;
import dev.keelson.console.store.Slice;
import java.time.Instant;

/** Who did what. An entry is written in the transaction of its deed, so neither stands without the other. */
public record Audit(Database database) {
    /** One deed, and the path of the page that it concerns, if there is one. */
    public record Entry(Instant at, String by, String line, String page) {}

    public void record(String by, String line) {
        record(by, line, "");
    }

    public void record(String by, String line, String page) {
        database.change(handle -> handle.execute(
                "insert into audit select coalesce(max(number), 0) + 1, ?, ?, ?, ? from audit",
                database.now(),
                by,
                line,
                page));
    }

    /** Newest first, and only one actor's unless {@code by} is empty. */
    public Slice<Entry> entries(String by, int page) {
        String matching = " from audit where ? in ('', actor)";
        return database.read(handle -> Slice.of(
                page,
                handle.select("select count(*)" + matching, by)
                        .mapTo(Integer.class)
                        .one(),
                limit -> handle.select(
                                "select happened_at, actor, line, page" + matching + " order by number desc" + limit,
                                by)
                        .map((row, _) -> new Entry(
                                Instant.ofEpochMilli(row.getLong(1)),
                                row.getString(2),
                                row.getString(3),
                                row.getString(4)))
                        .list()));
    }
}
