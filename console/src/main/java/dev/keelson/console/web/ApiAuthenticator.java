package dev.keelson.console.web;

import dev.keelson.console.access.Grant;
import dev.keelson.console.access.Role;
import dev.keelson.console.access.Secrets;
import dev.keelson.console.access.Token;
import dev.keelson.console.access.Tokens;
import dev.keelson.console.fleet.Machines;
import dev.keelson.console.store.Lookups;
import io.javalin.http.Context;
import io.javalin.http.UnauthorizedResponse;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Authenticates and rate-limits the callers of the APIs. They send a token in a header, which no other site can make a
 * browser do.
 */
public record ApiAuthenticator(Tokens tokens, Machines machines, Lookups<String, String> machineIds) {
    private static final Pattern BEARER = Pattern.compile("(?i)Bearer +\\S+");

    public ApiAuthenticator(Tokens tokens, Machines machines) {
        this(tokens, machines, new Lookups<>(machines::identify));
    }

    /** The id of the calling machine. It comes from the token alone, so a machine cannot act as another. */
    public String requireMachine(Context context) {
        Optional<String> token = bearer(context);
        String id = token.map(Secrets::hash)
                .flatMap(machineIds::find)
                .orElseThrow(() -> token.filter(machines::wasRemoved).isPresent()
                        ? new RemovedMachine()
                        : refusal("a machine's token"));
        RateLimit.MACHINE.count(context, id);
        return id;
    }

    public Token requireApiToken(Context context, Role role) {
        Token token = requireToken(context, Grant.Kind.API, RateLimit.OPERATOR, "an API token");
        token.require(role);
        return token;
    }

    public Token requireEnrolmentToken(Context context) {
        return requireToken(context, Grant.Kind.ENROLMENT, RateLimit.ENROLMENT, "an enrolment token");
    }

    private Token requireToken(Context context, Grant.Kind kind, RateLimit rate, String needed) {
        Token token =
                bearer(context).flatMap(secret -> tokens.find(kind, secret)).orElseThrow(() -> refusal(needed));
        rate.count(context, token.id());
        return token;
    }

    private static Optional<String> bearer(Context context) {
        return Optional.ofNullable(context.header("Authorization"))
                .filter(BEARER.asMatchPredicate())
                .map(header -> header.substring("Bearer".length()).strip());
    }

    private static UnauthorizedResponse refusal(String needed) {
        return new UnauthorizedResponse("The console needs " + needed + " that has not been revoked.");
    }
}
