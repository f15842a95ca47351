package dev.keelson.console.api;

import dev.keelson.console.access.Role;
import dev.keelson.console.web.ApiAuthenticator;
import dev.keelson.json.Json;
import dev.keelson.json.MalformedException;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.HandlerType;
import java.util.function.Function;

/** Adds the routes that scripts call with an API token. */
public record Scripts(RoutesConfig routes, ApiAuthenticator authenticator) {
    @FunctionalInterface
    interface Call {
        Json answer(Context context, String by) throws MalformedException;
    }

    /** Any role may read. */
    void get(String path, Function<Context, Json> reading) {
        add(HandlerType.GET, path, Role.VIEWER, (context, _) -> reading.apply(context));
    }

    void post(String path, Role role, Call call) {
        add(HandlerType.POST, path, role, call);
    }

    void delete(String path, Role role, Call call) {
        add(HandlerType.DELETE, path, role, call);
    }

    private void add(HandlerType method, String path, Role role, Call call) {
        routes.addHttpHandler(
                method,
                "/api/v1/" + path,
                context -> ApiJson.send(
                        context,
                        call.answer(
                                context,
                                authenticator.requireApiToken(context, role).holder())));
    }
}
