package dev.keelson.console.api;

import dev.keelson.console.access.Role;
import dev.keelson.console.fleet.Requests;
import dev.keelson.console.fleet.Roster;
import dev.keelson.console.rollout.Plan;
import dev.keelson.console.rollout.Policy;
import dev.keelson.console.rollout.Rollout;
import dev.keelson.console.rollout.Rollouts;
import dev.keelson.console.rollout.Situation;
import dev.keelson.console.rollout.Steering;
import dev.keelson.console.site.Releases;
import dev.keelson.console.site.Shelf;
import dev.keelson.console.store.Refusal;
import dev.keelson.console.web.Input;
import dev.keelson.json.Json;
import dev.keelson.json.MalformedException;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;

/** Rollouts, for scripts. */
public record RolloutApi(Releases releases, Roster roster, Requests requests, Rollouts rollouts, Steering steering) {
    public void addTo(Scripts api) {
        api.get("rollouts", context -> ApiJson.slice(rollouts.all(Input.page(context)), this::outline));
        api.post("rollouts", Role.OPERATOR, this::start);
        api.get("rollouts/{id}", context -> describe(rollouts.get(Input.rolloutId(context))));
        api.get(
                "rollouts/{id}/requests",
                context -> ApiJson.slice(
                        requests.ofRollout(
                                rollouts.get(Input.rolloutId(context)).id(),
                                Input.selection(context),
                                Input.page(context)),
                        ApiJson::request));
        api.post("rollouts/{id}/{verb}", Role.OPERATOR, this::steer);
    }

    /**
     * The settings in a body that may also hold these other fields. A field that is not known is refused, because a
     * misspelt limit would otherwise be no limit.
     */
    static Policy policy(Json body, String subject, String... others) throws MalformedException {
        Map<String, Long> settings = new HashMap<>(Policy.USUAL.settings());
        for (String name : body.names()) {
            if (settings.containsKey(name)) {
                settings.put(name, body.number(name));
            } else if (!List.of(others).contains(name)) {
                throw Refusal.invalid(subject + " has no \"" + name + "\".");
            }
        }
        return Policy.of(name -> Objects.requireNonNull(settings.get(name)));
    }

    private Json start(Context context, String by) throws MalformedException {
        Json body = Input.json(context);
        Policy policy = policy(body, "A rollout", "version", "groups", "from");
        List<String> groups = body.has("groups") ? body.texts("groups") : List.of();
        if (body.has("groups")
                && groups.isEmpty()) { // A script whose list came out empty does not mean the whole fleet.
            throw Refusal.invalid("\"groups\" names at least one group. Leave it out for the whole fleet.");
        }
        Shelf shelf = releases.read();
        Plan plan = new Plan(
                shelf.offer(body.text("version")),
                groups.stream().map(roster::existingGroup).toList(),
                body.has("from") ? Optional.of(Input.version(body.text("from"), "from")) : Optional.empty());
        context.status(HttpStatus.CREATED);
        return describe(steering.start(plan, policy, shelf, by));
    }

    private Json steer(Context context, String by) {
        int id = Input.rolloutId(context);
        return describe(
                switch (context.pathParam("verb")) {
                    case "pause" -> steering.pause(id, by);
                    case "resume" -> steering.resume(id, OptionalInt.empty(), releases.read(), by);
                    case "cancel" -> steering.cancel(id, releases.read(), by);
                    default -> throw Refusal.unknown("action");
                });
    }

    /** Where each machine stands takes a look at all of them, so a list gives it only for the open rollouts. */
    private Json outline(Rollout rollout) {
        return rollout.state().isOpen() ? describe(rollout) : withRequests(rollout, rollout.toJson());
    }

    private Json describe(Rollout rollout) {
        Situation situation = rollouts.glance(rollout, releases.read());
        return withRequests(rollout, situation.toJson())
                .put(
                        "waiting",
                        rollouts.waitOf(situation).map(Rollouts.Wait::sentence).orElse(null));
    }

    private Json withRequests(Rollout rollout, Json json) {
        return json.put("requests", ApiJson.states(requests.countByState(OptionalInt.of(rollout.id()))));
    }
}
