package dev.keelson.console.fleet;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * One installation, as it last reported.
 *
 * @param enrolledWith the name of the enrolment token
 * @param removedAt empty while it is enrolled, and when the time of its removal was not kept
 * @param removedBy empty when it left by itself
 */
public record Machine(
        String id,
        String name,
        String group,
        Status status,
        Condition condition,
        Instant seenAt,
        String enrolledWith,
        Instant enrolledAt,
        Optional<Instant> removedAt,
        Optional<String> removedBy) {
    /**
     * A machine that is not heard from for this long is silent. It allows for one poll to end, the next to be lost, and
     * a third to arrive.
     */
    public static final Duration SILENCE = Duration.ofSeconds(90);

    /** What {@link #read} needs, of {@code machine m}. */
    static final String COLUMNS = "m.*, " + Condition.SQL + " as condition";

    public enum Condition {
        RUNNING,
        STOPPED,
        SILENT,
        REMOVED;

        public static final List<Condition> ENROLLED = List.of(RUNNING, STOPPED, SILENT);

        static final String SQL = """
                case when m.token_hash is null then 'REMOVED' when m.seen_at < :heardSince then 'SILENT'
                     when m.running then 'RUNNING' else 'STOPPED' end""";
    }

    public boolean isEnrolled() {
        return condition != Condition.REMOVED;
    }

    public String page() {
        return "/machines/" + id;
    }

    static Machine read(ResultSet row) throws SQLException {
        return new Machine(
                row.getString("id"),
                row.getString("name"),
                row.getString("group_name"),
                Status.read(row),
                Condition.valueOf(row.getString("condition")),
                Instant.ofEpochMilli(row.getLong("seen_at")),
                row.getString("enrolled_with"),
                Instant.ofEpochMilli(row.getLong("enrolled_at")),
                Optional.of(row.getLong("removed_at")).filter(at -> at > 0).map(Instant::ofEpochMilli),
                Optional.ofNullable(row.getString("removed_by")));
    }
}
