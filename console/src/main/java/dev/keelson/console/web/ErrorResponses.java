package dev.keelson.console.web;

import dev.keelson.console.store.Refusal;
import dev.keelson.json.Json;
import dev.keelson.json.MalformedException;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.HttpResponseException;
import io.javalin.http.HttpStatus;
import java.util.function.BiConsumer;
import org.jdbi.v3.core.ConnectionException;
import org.slf4j.LoggerFactory;

/** Turns whatever ended a request into a status and one sentence: on a page for a browser, and otherwise in JSON. */
public record ErrorResponses(BiConsumer<Context, String> page) {
    public void addTo(RoutesConfig routes) {
        routes.exception(Refusal.class, (e, context) -> answer(context, statusOf(e), e.sentence()));
        routes.exception(
                MalformedException.class,
                (e, context) ->
                        answer(context, HttpStatus.BAD_REQUEST, "The body is not valid: " + e.getMessage() + "."));
        routes.exception(HttpResponseException.class, this::explain);
        routes.exception(
                RemovedMachine.class,
                (_, context) -> send(
                        context.status(HttpStatus.UNAUTHORIZED).header("WWW-Authenticate", "Bearer"),
                        new Json()
                                .put(
                                        "error",
                                        "This machine has been removed from the fleet. Its owner can enrol it again.")
                                .put("removed", true)));
        routes.exception(
                ConnectionException.class,
                (_, context) ->
                        answer(context, HttpStatus.SERVICE_UNAVAILABLE, "The console cannot reach its database."));
        routes.exception(RuntimeException.class, (e, context) -> {
            // The log gets the route's pattern, because the path may hold an invitation's secret.
            LoggerFactory.getLogger(ErrorResponses.class)
                    .error("{} {} failed", context.method(), context.endpoint().path, e);
            answer(context, HttpStatus.INTERNAL_SERVER_ERROR, "The console failed. Its log says why.");
        });
    }

    public static HttpStatus statusOf(Refusal refusal) {
        return switch (refusal.kind()) {
            case INVALID -> HttpStatus.BAD_REQUEST;
            case FORBIDDEN -> HttpStatus.FORBIDDEN;
            case UNKNOWN -> HttpStatus.NOT_FOUND;
            case CONFLICT -> HttpStatus.CONFLICT;
            case BUSY -> HttpStatus.SERVICE_UNAVAILABLE;
        };
    }

    private void explain(HttpResponseException fault, Context context) {
        HttpStatus status = HttpStatus.forStatus(fault.getStatus());
        String sentence = String.valueOf(fault.getMessage());
        switch (status) {
            case UNAUTHORIZED -> {
                if (isPage(context)) {
                    context.redirect(Sessions.signInFor(context), HttpStatus.SEE_OTHER);
                } else {
                    answer(context.header("WWW-Authenticate", "Bearer"), status, sentence);
                }
            }
            case TOO_MANY_REQUESTS ->
                answer(
                        context.header("Retry-After", "60"),
                        status,
                        "That is too many requests. Try again in a minute.");
            case CONTENT_TOO_LARGE -> answer(context, status, "A request's body is at most 64 KiB.");
            case NOT_FOUND -> answer(context, status, "There is no such page.");
            default -> answer(context, status, sentence);
        }
    }

    private void answer(Context context, HttpStatus status, String sentence) {
        context.status(status);
        if (isPage(context)) {
            page.accept(context, sentence);
        } else {
            send(context, new Json().put("error", sentence));
        }
    }

    private static void send(Context context, Json error) {
        context.contentType("application/json").result(error.bytes());
    }

    private static boolean isPage(Context context) {
        return !context.path().matches("/api/.*|/metrics|/healthz");
    }
}
