package dev.keelson.console.api;

import static java.util.stream.Collectors.toSet;

import dev.keelson.console.access.Token;
import dev.keelson.console.fleet.HeldPolls;
import dev.keelson.console.fleet.Order;
import dev.keelson.console.fleet.Receipt;
import dev.keelson.console.fleet.Requests;
import dev.keelson.console.fleet.Roster;
import dev.keelson.console.fleet.Status;
import dev.keelson.console.store.Lane;
import dev.keelson.console.store.Refusal;
import dev.keelson.console.web.ApiAuthenticator;
import dev.keelson.console.web.Input;
import dev.keelson.json.Json;
import dev.keelson.json.MalformedException;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Semaphore;
import java.util.regex.Pattern;

/**
 * The four calls that a machine makes.
 *
 * @param seats one permit for each poll that this console has room to hold
 */
public record MachineApi(
        ApiAuthenticator authenticator,
        Roster roster,
        Requests requests,
        HeldPolls polls,
        Semaphore seats,
        Lane writes) {
    /** A poll that finds no seat still leaves its report, and waits just long enough for a request that is due. */
    private static final Duration UNSEATED = Duration.ofMillis(300);

    private static final Pattern REQUEST_ID = Pattern.compile("[0-9a-f-]{36}");

    public void addTo(RoutesConfig routes) {
        routes.post("/api/v1/machine/enrol", this::enrol);
        routes.post("/api/v1/machine/poll", this::poll);
        routes.post("/api/v1/machine/receipt", this::receipt);
        routes.post("/api/v1/machine/leave", this::leave);
    }

    private void enrol(Context context) throws MalformedException {
        Token token = authenticator.requireEnrolmentToken(context);
        Json body = Input.json(context);
        String name = body.text("name");
        Status status = Status.from(body);
        Roster.Enrolled machine = writes.pass(() -> roster.enrol(name, status, token.grant()));
        ApiJson.send(
                context.status(HttpStatus.CREATED),
                new Json().put("id", machine.id()).put("token", machine.token()));
    }

    private void poll(Context context) throws MalformedException {
        String machine = authenticator.requireMachine(context);
        Json body = Input.json(context);
        Status status = Status.from(body);
        Set<String> taken = (body.has("taken") ? body.texts("taken") : List.<String>of())
                .stream().filter(REQUEST_ID.asMatchPredicate()).collect(toSet());
        boolean seated = seats.tryAcquire();
        Optional<Order> order = polls.hold(machine, status, taken, seated ? HeldPolls.HOLD : UNSEATED)
                .join();
        if (seated) {
            seats.release();
        }
        if (order.isPresent()) {
            ApiJson.send(context, ApiJson.order(order.get()));
        } else if (seated) {
            context.status(HttpStatus.NO_CONTENT);
        } else {
            context.header("Connection", "close");
            throw Refusal.busy("This console is holding as many machines as it can.");
        }
    }

    private void receipt(Context context) throws MalformedException {
        String machine = authenticator.requireMachine(context);
        // The receipt is written out and parsed again, so that nothing is stored that cannot be read back.
        Receipt receipt = Receipt.from(Json.parse(Input.json(context).bytes()));
        writes.run(() -> requests.finish(machine, receipt));
        polls.summon(List.of(machine)); // What it said before the receipt is out of date.
        context.status(HttpStatus.NO_CONTENT);
    }

    private void leave(Context context) {
        roster.leave(authenticator.requireMachine(context));
        context.status(HttpStatus.NO_CONTENT);
    }
}
