package dev.keelson.console.api;

import dev.keelson.console.fleet.Machines;
import dev.keelson.console.fleet.Requests;
import dev.keelson.console.rollout.Policy;
import dev.keelson.console.rollout.Rollout;
import dev.keelson.console.rollout.Rollouts;
import dev.keelson.console.site.Releases;
import dev.keelson.console.store.Refusal;
import dev.keelson.console.web.Doorman;
import dev.keelson.console.web.Input;
import dev.keelson.json.Json;
import dev.keelson.json.MalformedException;
import dev.keelson.release.Release;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.Handler;
import io.javalin.http.HttpStatus;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** What an operator can do to the fleet, for scripts. */
public record OperatorApi(Doorman doorman, Releases releases, Machines machines, Requests requests, Rollouts rollouts) {
    @FunctionalInterface
    private interface Call {
        Json answer(Context context, String by) throws MalformedException;
    }

    public void addTo(RoutesConfig routes) {
        routes.get("/api/v1/releases", admit((_, _) -> Answers.releases(releases.versions(), releases.channels())));

        routes.get("/api/v1/machines", admit(this::search));
        routes.get("/api/v1/machines/{id}", admit((context, _) -> Answers.machine(machines.get(id(context)))));
        routes.delete("/api/v1/machines/{id}", admit(this::remove));
        routes.get("/api/v1/machines/{id}/requests", admit(this::requestsOfMachine));
        routes.post("/api/v1/machines/{id}/upgrade", admit(this::upgrade));

        routes.get("/api/v1/requests/{id}", admit((context, _) -> Answers.request(requests.get(id(context)))));
        routes.post(
                "/api/v1/requests/{id}/withdraw",
                admit((context, by) -> Answers.request(requests.withdraw(id(context), by))));

        routes.get(
                "/api/v1/rollouts",
                admit((context, _) -> Answers.slice(rollouts.all(Input.page(context)), this::describe)));
        routes.post("/api/v1/rollouts", admit(this::start));
        routes.get("/api/v1/rollouts/{id}", admit((context, _) -> describe(rollouts.get(Input.rolloutId(context)))));
        routes.get("/api/v1/rollouts/{id}/requests", admit(this::requestsOfRollout));
        routes.post("/api/v1/rollouts/{id}/{verb}", admit(this::steer));
    }

    private Handler admit(Call call) {
        return context -> Answers.send(
                context, call.answer(context, doorman.script(context).holder()));
    }

    private Json search(Context context, String by) {
        return Answers.slice(
                machines.search(Input.query(context, "search"), Input.condition(context), Input.page(context)),
                Answers::machine);
    }

    private Json remove(Context context, String by) {
        machines.remove(id(context));
        return Answers.machine(machines.get(id(context)));
    }

    private Json requestsOfMachine(Context context, String by) {
        return Answers.slice(requests.ofMachine(machines.get(id(context)).id(), Input.page(context)), Answers::request);
    }

    private Json upgrade(Context context, String by) throws MalformedException {
        Release release = releases.release(Input.json(context).text("version"));
        context.status(HttpStatus.CREATED);
        return Answers.request(requests.ask(id(context), release, by));
    }

    /** A field that is not known is refused, because a misspelt limit would otherwise be no limit. */
    private Json start(Context context, String by) throws MalformedException {
        Json body = Input.json(context);
        Map<String, Long> settings = new HashMap<>(Policy.USUAL.settings());
        for (String name : body.names()) {
            if (settings.containsKey(name)) {
                settings.put(name, body.number(name));
            } else if (!name.equals("version")) {
                throw Refusal.invalid("A rollout has no \"" + name + "\".");
            }
        }
        context.status(HttpStatus.CREATED);
        return describe(rollouts.start(
                releases.release(body.text("version")),
                Policy.of(name -> Objects.requireNonNull(settings.get(name))),
                by));
    }

    private Json requestsOfRollout(Context context, String by) {
        Rollout rollout = rollouts.get(Input.rolloutId(context));
        return Answers.slice(requests.ofRollout(rollout.id(), Input.page(context)), Answers::request);
    }

    private Json steer(Context context, String by) {
        return describe(rollouts.steer(Input.rolloutId(context), context.pathParam("verb"), by));
    }

    private Json describe(Rollout rollout) {
        return Answers.rollout(rollout, rollouts.progress(rollout.id()));
    }

    private static String id(Context context) {
        return context.pathParam("id");
    }
}
