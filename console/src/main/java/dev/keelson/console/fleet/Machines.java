package dev.keelson.console.fleet;

import static java.util.stream.Collectors.toMap;

import dev.keelson.console.access.Secrets;
import dev.keelson.console.store.Database;
import dev.keelson.console.store.Refusal;
import dev.keelson.console.store.Slice;
import dev.keelson.release.Version;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.statement.Query;

/** Finds and counts machines. {@link Roster} changes them. */
public record Machines(Database database) {
    private static final String SELECT = "select " + Machine.COLUMNS + " from machine m where ";

    /** The id of the machine that holds each of these tokens, by the token's hash. */
    public Map<String, String> identify(List<String> hashes) {
        // The database prepares a statement for each length of list, so there are only a few lengths.
        List<String> padded = new ArrayList<>(hashes);
        padded.addAll(Collections.nCopies(Integer.highestOneBit(2 * hashes.size() - 1) - hashes.size(), ""));
        String sql =
                "select token_hash, id from machine where token_hash in (?" + ", ?".repeat(padded.size() - 1) + ")";
        return database.read(handle -> handle.select(sql, padded.toArray())
                .map((row, _) -> Map.entry(row.getString(1), row.getString(2)))
                .collect(toMap(Map.Entry::getKey, Map.Entry::getValue)));
    }

    /** Whether this was the token of a machine that has since been removed. */
    public boolean wasRemoved(String token) {
        return !ids("revoked_hash = ?", Secrets.hash(token)).isEmpty();
    }

    public Machine get(String id) {
        return select("m.id = :id", Map.of("id", id)).stream()
                .findFirst()
                .orElseThrow(() -> Refusal.unknown("machine"));
    }

    /** The matching machines, sorted by name. */
    public Slice<Machine> search(Filter filter, int page) {
        int total = database.read(
                handle -> query(handle, "select count(*) from machine m where " + filter.sql(), filter.terms())
                        .mapTo(Integer.class)
                        .one());
        return search(filter, page, total);
    }

    /** As {@link #search(Filter, int)}, for a caller that has counted them already. */
    public Slice<Machine> search(Filter filter, int page, int total) {
        return Slice.of(
                page, total, limit -> select(filter.sql() + " order by m.name_key, m.id" + limit, filter.terms()));
    }

    /** As {@link #search}, on one page. */
    public List<Machine> all(Filter filter) {
        return select(filter.sql() + " order by m.name_key, m.id", filter.terms());
    }

    /** The enrolled machines. */
    public Census census() {
        return census("").of(Filter.ALL);
    }

    /** The machines that these words find, the removed ones too. */
    public Census census(String words) {
        Filter filter = Filter.ALL.saying(words);
        String sql = "select group_name, version, platform, running, pinned, channel, " + Machine.Condition.SQL
                + " as condition, count(*) as machines from machine m where " + filter.wordsSql()
                + " group by 1, 2, 3, 4, 5, 6, 7";
        return new Census(database.read(handle -> query(handle, sql, filter.terms())
                .map((row, _) -> new Census.Cohort(
                        row.getString("group_name"),
                        Status.read(row),
                        Machine.Condition.valueOf(row.getString("condition")),
                        row.getInt("machines")))
                .list()));
    }

    /**
     * A group's machines that are calling in with another version, have no request, and have not been tried: a machine
     * has been if a request from its present version to this one got an answer or was called off.
     */
    public List<Machine> untried(String group, Version version) {
        return select("""
                m.token_hash is not null and m.group_name = :group and m.seen_at >= :heardSince and m.version_key <> :key
                    and not exists (select 1 from request r where r.machine = m.id and (
                        r.state in ('SENT', 'TAKEN')
                        or r.version_key = :key and r.from_key = m.version_key
                            and (r.receipt is not null or r.state = 'CANCELLED')))""", Map.of("group", group, "key", version.sortKey()));
    }

    List<String> removedSince(long time) {
        return ids("removed_at >= ?", time);
    }

    private List<String> ids(String condition, Object value) {
        return database.read(handle -> handle.select("select id from machine where " + condition, value)
                .map((row, _) -> row.getString(1))
                .list());
    }

    private List<Machine> select(String clauses, Map<String, String> terms) {
        return database.read(handle -> query(handle, SELECT + clauses, terms)
                .map((row, _) -> Machine.read(row))
                .list());
    }

    private Query query(Handle handle, String sql, Map<String, String> terms) {
        return handle.createQuery(sql).bindMap(terms).bind("heardSince", database.now() - Machine.SILENCE.toMillis());
    }
}
