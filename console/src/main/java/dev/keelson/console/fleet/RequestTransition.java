package dev.keelson.console.fleet;

import static dev.keelson.console.fleet.Request.State.CANCELLED;
import static dev.keelson.console.fleet.Request.State.FAILED;
import static dev.keelson.console.fleet.Request.State.PLANNED;
import static dev.keelson.console.fleet.Request.State.SENT;
import static dev.keelson.console.fleet.Request.State.SKIPPED;
import static dev.keelson.console.fleet.Request.State.SUCCEEDED;
import static dev.keelson.console.fleet.Request.State.TAKEN;
import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Optional;

/**
 * Every way in which a request's state may change. A request begins as {@code PLANNED} in a rollout, or as {@code SENT}
 * when it is for one machine. Every later change is a statement from {@link #sql}.
 *
 * <p>Only the machine knows what it ran. So once a request has gone out, the machine's word on it overrules the
 * console's, even after it was called off. Nothing overrules a receipt, but for one that says "needs repair".
 */
public enum RequestTransition {
    /** The request's wave has begun. */
    SEND(List.of(PLANNED), SENT, Guard.NONE),
    /** A poll has listed the request as taken. */
    ACKNOWLEDGE(List.of(PLANNED, SENT, SKIPPED, CANCELLED), TAKEN, "offered_at > 0 and receipt is null and not taken"),
    /** A later poll has not listed it, so the machine has lost it. */
    LOSE(List.of(TAKEN), SENT, Guard.NONE),
    /** The machine fell silent, or the rollout stopped, before the request was acknowledged. */
    RECALL(List.of(SENT), PLANNED, Guard.NONE),
    /** The release has no build for the machine, or the rollout finished without asking it. */
    SKIP(List.of(PLANNED), SKIPPED, Guard.NONE),
    /** The request's rollout was cancelled, and an upgrade that has begun runs to its end. */
    CALL_OFF(List.of(PLANNED, SENT), CANCELLED, Guard.NONE),
    /** An operator withdrew the request, or the machine left the fleet. */
    CANCEL(List.of(PLANNED, SENT, TAKEN), CANCELLED, Guard.NONE),
    SUCCEED(List.of(PLANNED, SENT, TAKEN, SKIPPED, CANCELLED), SUCCEEDED, Guard.UNANSWERED),
    FAIL(List.of(PLANNED, SENT, TAKEN, SKIPPED, CANCELLED), FAILED, Guard.UNANSWERED),
    /** The machine's owner has pinned it, which is no failure. */
    DECLINE(List.of(PLANNED, SENT, TAKEN, SKIPPED, CANCELLED), SKIPPED, Guard.UNANSWERED),
    /** A failure is provisional while its receipt says that the machine needs repair. See {@link #onReceipt}. */
    SUCCEED_AFTER_REPAIR(List.of(FAILED), SUCCEEDED, Guard.NONE),
    FAIL_AFTER_REPAIR(List.of(FAILED), FAILED, Guard.NONE);

    private static final class Guard {
        static final String NONE = "true";

        /** A request that was called off before it ever went out cannot have run. */
        static final String UNANSWERED = "(offered_at > 0 or state in ('PLANNED', 'SENT')) and receipt is null";
    }

    @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
    private final List<Request.State> from;

    private final Request.State to;
    private final String guard;

    RequestTransition(List<Request.State> from, Request.State to, String guard) {
        this.from = from;
        this.to = to;
        this.guard = guard;
    }

    /** What a machine's receipt does to its request, unless that has ended for good. */
    static RequestTransition onReceipt(Optional<Receipt> earlier, Receipt receipt) {
        boolean succeeded = receipt.exitCode() == 0;
        if (earlier.filter(Receipt::needsRepair).isPresent()) {
            return succeeded ? SUCCEED_AFTER_REPAIR : FAIL_AFTER_REPAIR;
        }
        return succeeded ? SUCCEED : receipt.isOfAPin() ? DECLINE : FAIL;
    }

    boolean startsFrom(Request.State state) {
        return from.contains(state);
    }

    /**
     * The statement that makes this change. It leaves alone any request whose state does not allow it.
     *
     * @param assignments the other columns to set, as in SQL's {@code set}
     * @param condition which requests to change, as in SQL's {@code where}
     */
    public String sql(String assignments, String condition) {
        String allowed = from.stream().map(state -> "'" + state + "'").collect(joining(", "));
        return "update request set state = '%s', %s where state in (%s) and %s and (%s)"
                .formatted(to, assignments, allowed, guard, condition);
    }
}
