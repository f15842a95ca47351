package dev.keelson.console.page;

import dev.keelson.console.access.Role;
import dev.keelson.console.fleet.Census;
import dev.keelson.console.fleet.Requests;
import dev.keelson.console.fleet.Standing;
import dev.keelson.console.rollout.Progress;
import dev.keelson.console.rollout.Rollout;
import dev.keelson.console.rollout.Rollouts;
import dev.keelson.console.rollout.Situation;
import dev.keelson.console.rollout.Steering;
import dev.keelson.console.site.Shelf;
import dev.keelson.console.store.Counts;
import dev.keelson.console.store.Slice;
import dev.keelson.console.web.Input;
import io.javalin.http.Context;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;

/** The rollouts, and steering one. */
public record RolloutPages(Pages pages, Adviser adviser, Requests requests, Rollouts rollouts, Steering steering) {
    public void add() {
        pages.get("/rollouts", Role.VIEWER, this::showRollouts);
        pages.get("/rollouts/{id}", Role.VIEWER, this::showRollout);
        pages.post(
                "/rollouts/{id}/pause",
                Role.OPERATOR,
                (context, by) -> steering.pause(Input.rolloutId(context), by).page(),
                this::showRollout);
        pages.form("/rollouts/{id}/resume", Role.OPERATOR, this::askToResume, this::resume);
        pages.form(
                "/rollouts/{id}/cancel",
                Role.OPERATOR,
                this::askToCancel,
                (context, by) ->
                        steering.cancel(Input.rolloutId(context), shelf(), by).page());
    }

    /** In a large fleet, the list has time to look at the machines of only the open rollouts and the latest ones. */
    private void showRollouts(Context context) {
        Slice<Rollout> listed = rollouts.all(Input.page(context));
        Shelf shelf = shelf();
        Map<Integer, Situation> current = new HashMap<>();
        int counted = 0;
        for (Rollout rollout : listed.items()) {
            if (rollout.state().isOpen() || counted < Rollouts.LARGE) {
                Situation situation = rollouts.glance(rollout, shelf);
                current.put(rollout.id(), situation);
                counted += situation.progress().total();
            }
        }
        pages.show(context, "rollouts", Map.of("rollouts", listed, "current", current));
    }

    private void showRollout(Context context) {
        Rollout rollout = rollouts.get(Input.rolloutId(context));
        Shelf shelf = shelf();
        // Only the way back needs a count of the fleet.
        Advice advice = shelf.withdrawal(rollout.version()).isPresent()
                ? adviser.forFleet()
                : new Advice(shelf, Map.of(), Set.of(), new Census(List.of()));
        int id = rollout.id();
        Requests.Selection selection = Input.selection(context);
        // The first page is the one that everyone leaves open, so it must cost least.
        boolean top = selection.equals(Requests.Selection.ALL) && Input.page(context) == 1;
        Situation situation =
                top ? rollouts.glance(rollout, advice.shelf()) : rollouts.situation(rollout, advice.shelf());
        Progress progress = situation.progress();
        pages.show(
                context,
                "rollout",
                Map.of(
                        "situation",
                        situation,
                        "waiting",
                        rollouts.waitOf(situation),
                        "advice",
                        advice,
                        "superseded",
                        !rollout.state().isOpen() && rollouts.isSuperseded(rollout),
                        "events",
                        rollouts.events(id),
                        "selection",
                        selection,
                        "requests",
                        top
                                ? requests.topOfRollout(
                                        id,
                                        progress.wavesOnTop(),
                                        situation.rollout().wave(),
                                        progress.total())
                                : requests.ofRollout(id, selection, Input.page(context))));
    }

    private Form askToResume(Context context) {
        Situation situation = situation(context);
        Rollout rollout = situation.rollout();
        if (!rollout.state().isOpen() || rollout.state() == Rollout.State.RUNNING) {
            return Form.titled("The rollout of " + rollout.version() + " is " + Input.word(rollout.state()))
                    .orBackTo(rollout.page());
        }
        Progress progress = situation.progress();
        String wrong = situation.wrong();
        Form form = Form.titled("Resume the rollout of " + rollout.version() + "?", situation.line());
        if (!wrong.isEmpty()) {
            form = form.saying(
                    "Of its machines, " + wrong + ". If the release did that, it will do the same to others. "
                            + "Resuming accepts these machines as they are, and they will not halt it again.");
        }
        int waiting = progress.in(Standing.WAITING, Standing.BUSY);
        return form.saying("It has " + Counts.of(waiting, "machine")
                        + " still to ask. The upgraded ones must call in again first, "
                        + "and only those that do so let a wave grow. " + survivors(progress.in(Standing.UPGRADED)))
                .with(Field.hidden("seen", String.valueOf(progress.newlyWrong())))
                .toRisk(wrong.isEmpty() ? "Resume" : "Resume anyway")
                .orBackTo(rollout.page());
    }

    private static String survivors(int count) {
        return count == 0
                ? "At present, none is running it."
                : "At present, " + Counts.of(count) + (count == 1 ? " is" : " are") + " running it.";
    }

    private String resume(Context context, String by) {
        OptionalInt seen =
                Input.number(Input.value(context, "seen")).map(OptionalInt::of).orElse(OptionalInt.empty());
        return steering.resume(Input.rolloutId(context), seen, shelf(), by).page();
    }

    private Form askToCancel(Context context) {
        Rollout rollout = rollouts.get(Input.rolloutId(context));
        if (!rollout.state().isOpen()) {
            return Form.titled("The rollout of " + rollout.version() + " has ended")
                    .orBackTo(rollout.page());
        }
        return Form.titled(
                        "Cancel the rollout of " + rollout.version() + "?",
                        "No more machines are asked, and it cannot be resumed. Those that have the version keep it, and an upgrade that has begun runs to its end.")
                .toRisk("Cancel the rollout")
                .orBackTo(rollout.page());
    }

    private Situation situation(Context context) {
        return rollouts.situation(rollouts.get(Input.rolloutId(context)), shelf());
    }

    private Shelf shelf() {
        return adviser.releases().read();
    }
}
