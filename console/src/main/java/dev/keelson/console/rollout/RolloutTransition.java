package dev.keelson.console.rollout;

import static dev.keelson.console.rollout.Rollout.State.CANCELLED;
import static dev.keelson.console.rollout.Rollout.State.DONE;
import static dev.keelson.console.rollout.Rollout.State.HALTED;
import static dev.keelson.console.rollout.Rollout.State.PAUSED;
import static dev.keelson.console.rollout.Rollout.State.RUNNING;

import dev.keelson.console.store.Refusal;
import java.util.List;
import java.util.Locale;
import org.jdbi.v3.core.Handle;

/**
 * Every way in which a rollout's state may change. A rollout begins as {@code RUNNING}. An operator pauses, resumes or
 * cancels it, and {@link Step} decides when it halts or finishes.
 */
enum RolloutTransition {
    PAUSE(List.of(RUNNING), PAUSED, ""),
    RESUME(List.of(PAUSED, HALTED), RUNNING, ", check_at = :now"),
    CANCEL(List.of(RUNNING, PAUSED, HALTED), CANCELLED, ""),
    HALT(List.of(RUNNING), HALTED, ", has_halted = true"),
    FINISH(List.of(RUNNING), DONE, "");

    @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
    private final List<Rollout.State> from;

    private final Rollout.State to;
    private final String otherColumns;

    RolloutTransition(List<Rollout.State> from, Rollout.State to, String otherColumns) {
        this.from = from;
        this.to = to;
        this.otherColumns = otherColumns;
    }

    /** Makes this change, or refuses it. The rollout must have been read in the same write, so that it is current. */
    void apply(Handle handle, Rollout rollout, long now) {
        if (!from.contains(rollout.state())) {
            throw Refusal.conflict("The rollout is " + rollout.state().name().toLowerCase(Locale.ROOT) + " already.");
        }
        handle.createUpdate("update rollout set state = :to" + otherColumns + " where id = :id and state = :from")
                .bind("to", to)
                .bind("now", now)
                .bind("id", rollout.id())
                .bind("from", rollout.state())
                .execute();
    }
}
