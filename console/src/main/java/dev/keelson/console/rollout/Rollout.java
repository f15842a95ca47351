package dev.keelson.console.rollout;

import dev.keelson.json.Json;
import dev.keelson.release.Version;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/**
 * One version on its way to the fleet.
 *
 * @param groups in the order in which they go; none for the whole fleet at once
 * @param channel the channel that its groups follow, if that is what began it
 * @param goesBack whether it takes any machine from a withdrawn version to an older one
 * @param wave the number of the latest wave, or 0 before the first
 * @param resumedAt when it was last resumed, or 0
 * @param endedWell whether all was well with every machine when it finished
 * @param line the latest event
 */
public record Rollout(
        int id,
        Version version,
        List<String> groups,
        Optional<String> channel,
        boolean goesBack,
        Policy policy,
        String askedBy,
        Instant askedAt,
        State state,
        int wave,
        long resumedAt,
        boolean hasHalted,
        boolean endedWell,
        String line) {
    /** {@link RolloutTransition} says which may follow which. */
    public enum State {
        RUNNING,
        PAUSED,
        HALTED,
        DONE,
        CANCELLED;

        /** Whether the rollout has yet to end. A group is in at most one open rollout. */
        public boolean isOpen() {
            return this != DONE && this != CANCELLED;
        }
    }

    /** Whether it and a rollout through these groups could want the same machine. */
    public boolean overlaps(List<String> others) {
        return groups.isEmpty() || others.isEmpty() || !Collections.disjoint(groups, others);
    }

    public String page() {
        return "/rollouts/" + id;
    }

    /** As it stands in a sentence. */
    public String title() {
        return "rollout " + id + ", of " + version;
    }

    /** The fields that the API and the webhook share. */
    public Json toJson() {
        Json json = new Json()
                .put("id", id)
                .put("version", version.toString())
                .put("groups", groups)
                .put("channel", channel.orElse(null))
                .put("askedBy", askedBy)
                .put("askedAt", askedAt.toString())
                .put("state", state)
                .put("line", line)
                .put("wave", wave);
        policy.settings().forEach(json::put);
        return json;
    }

    static Rollout read(ResultSet row) throws SQLException {
        return new Rollout(
                row.getInt("id"),
                Version.parse(row.getString("version")).orElseThrow(),
                row.getString("group_names").lines().toList(),
                Optional.ofNullable(row.getString("channel")),
                row.getBoolean("goes_back"),
                Policy.read(row),
                row.getString("asked_by"),
                Instant.ofEpochMilli(row.getLong("asked_at")),
                State.valueOf(row.getString("state")),
                row.getInt("wave"),
                row.getLong("check_at"),
                row.getBoolean("has_halted"),
                row.getBoolean("ended_well"),
                row.getString("line"));
    }
}
