package dev.keelson.console.fleet;

import dev.keelson.release.Version;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;

/**
 * A request that one machine go to one version. Its id is the operation id on the machine.
 *
 * @param rollout 0 when it was asked of this machine alone
 * @param wave 0 when the request is in no wave
 * @param goesBack whether the machine was to leave a withdrawn version for an older one
 * @param hasMoved whether the machine's version is another than when it was asked
 * @param taken whether the machine has acknowledged it
 * @param ending the console's own line, when the console ended it
 */
public record Request(
        String id,
        Machine machine,
        int rollout,
        int wave,
        Version version,
        boolean goesBack,
        boolean hasMoved,
        String askedBy,
        Instant askedAt,
        State state,
        Instant changedAt,
        boolean taken,
        Standing standing,
        String ending,
        Optional<Receipt> receipt) {
    /** What {@link #read} needs, of {@link Standing#TABLES}. */
    static final String COLUMNS = Machine.COLUMNS + ", " + Standing.SQL + """
             as standing, r.id as request, r.version as target, r.from_key > r.version_key as goes_back,
            r.from_key <> m.version_key as has_moved, r.rollout, r.wave, r.asked_by, r.asked_at, r.state, r.changed_at,
            r.taken, r.line, r.receipt""";

    /** {@link RequestTransition} says which may follow which. A request that has ended is never sent again. */
    public enum State {
        PLANNED,
        SENT,
        TAKEN,
        SUCCEEDED,
        FAILED,
        SKIPPED,
        CANCELLED;

        /** Whether the request is on offer or under way. */
        public boolean isOpen() {
            return this == SENT || this == TAKEN;
        }
    }

    /** Once a machine has taken a request, only its receipt ends it, for as long as one can be expected. */
    public boolean canBeWithdrawn() {
        return RequestTransition.CANCEL.startsFrom(state) && standing != Standing.UPGRADING;
    }

    /** The machine's own line once it has given one, and until then the console's. Why it was called off does not change. */
    public String line() {
        boolean calledOff = (state == State.CANCELLED || state == State.SKIPPED) && standing != Standing.UNKNOWN;
        return receipt.map(Receipt::line).orElseGet(() -> calledOff ? ending : sentence());
    }

    /** The standing in words. Unlike the machine's own line, it is of the present. */
    public String sentence() {
        Version installed = machine.status().version();
        boolean silent = machine.condition() == Machine.Condition.SILENT;
        return switch (standing) {
            case SILENT -> "It got " + version + ", and has since fallen silent.";
            case STOPPED -> "It has " + version + ", and is not running.";
            case WENT_BACK -> "It got " + version + ", and is now on " + installed + ".";
            case LOST ->
                (taken
                                ? "It took the request and then fell silent"
                                : "It fell silent without acknowledging the request")
                        + ", so the outcome is unknown.";
            case OVERDUE ->
                (taken ? "It took the request" : "It was asked") + " over an hour ago, and has given no result.";
            case FAILED -> "It reported that it did not get " + version + ".";
            case UNKNOWN ->
                ending + (taken ? " It had taken the request" : " It may have had the request")
                        + ", so the outcome is unknown.";
            case UPGRADING -> "The machine has taken the request.";
            case ASKED ->
                silent
                        ? "It is silent, and is offered the request when it calls in."
                        : "Waiting for the machine to take the request.";
            case WATCHED -> "It has reported success, and has yet to call in again.";
            case UPGRADED -> "It is running " + version + ".";
            case HAS_IT -> "It has " + installed + " now.";
            case NEWER -> "It has a later version, " + installed + ".";
            case AWAY ->
                "It cannot be asked while it is "
                        + (silent
                                ? "silent."
                                : machine.status().running() ? "overdue with another request." : "stopped.");
            case BUSY -> "Waiting for another request to end.";
            case WAITING -> "Waiting for its wave.";
            case PINNED -> "Its owner has pinned it.";
            case NO_BUILD, PASSED_OVER, CANCELLED -> ending;
            case REMOVED -> "The machine left the fleet.";
        };
    }

    static Request read(ResultSet row) throws SQLException {
        return new Request(
                row.getString("request"),
                Machine.read(row),
                row.getInt("rollout"),
                row.getInt("wave"),
                Version.parse(row.getString("target")).orElseThrow(),
                row.getBoolean("goes_back"),
                row.getBoolean("has_moved"),
                row.getString("asked_by"),
                Instant.ofEpochMilli(row.getLong("asked_at")),
                State.valueOf(row.getString("state")),
                Instant.ofEpochMilli(row.getLong("changed_at")),
                row.getBoolean("taken"),
                Standing.of(row.getInt("standing")),
                Objects.requireNonNullElse(row.getString("line"), "The request was called off."),
                Optional.ofNullable(row.getString("receipt")).map(Receipt::stored));
    }
}
