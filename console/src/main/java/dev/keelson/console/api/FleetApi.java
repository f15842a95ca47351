package dev.keelson.console.api;

import dev.keelson.console.access.Role;
import dev.keelson.console.fleet.Machines;
import dev.keelson.console.fleet.Requests;
import dev.keelson.console.fleet.Roster;
import dev.keelson.console.site.Offer;
import dev.keelson.console.site.Releases;
import dev.keelson.console.web.Input;
import dev.keelson.json.Json;
import dev.keelson.json.MalformedException;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;

/** Machines, their requests and the releases, for scripts. */
public record FleetApi(Releases releases, Machines machines, Roster roster, Requests requests) {
    public void addTo(Scripts api) {
        api.get("releases", _ -> ApiJson.releases(releases.read()));
        api.get(
                "machines",
                context ->
                        ApiJson.slice(machines.search(Input.filter(context), Input.page(context)), ApiJson::machine));
        api.get("machines/{id}", this::describe);
        api.delete("machines/{id}", Role.OPERATOR, (context, by) -> {
            roster.remove(id(context), by);
            return describe(context);
        });
        api.post("machines/{id}/group", Role.OPERATOR, (context, by) -> {
            roster.move(id(context), Input.json(context).text("group"), by);
            return describe(context);
        });
        api.get(
                "machines/{id}/requests",
                context -> ApiJson.slice(
                        requests.ofMachine(machines.get(id(context)).id(), Input.page(context)), ApiJson::request));
        api.post("machines/{id}/upgrade", Role.OPERATOR, this::upgrade);
        api.get("requests/{id}", context -> ApiJson.request(requests.get(id(context))));
        api.post(
                "requests/{id}/withdraw",
                Role.OPERATOR,
                (context, by) -> ApiJson.request(requests.withdraw(id(context), by)));
    }

    private Json describe(Context context) {
        return ApiJson.machine(machines.get(id(context)));
    }

    private Json upgrade(Context context, String by) throws MalformedException {
        Offer offer = releases.read().offer(Input.json(context).text("version"));
        context.status(HttpStatus.CREATED);
        return ApiJson.request(requests.ask(id(context), offer, by));
    }

    private static String id(Context context) {
        return context.pathParam("id");
    }
}
