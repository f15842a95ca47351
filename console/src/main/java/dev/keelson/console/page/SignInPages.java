package dev.keelson.console.page;

import dev.keelson.console.access.Grant;
import dev.keelson.console.access.Operators;
import dev.keelson.console.access.Passwords;
import dev.keelson.console.access.Secrets;
import dev.keelson.console.access.Token;
import dev.keelson.console.store.Names;
import dev.keelson.console.store.Refusal;
import dev.keelson.console.web.Input;
import dev.keelson.console.web.RateLimit;
import dev.keelson.console.web.Sessions;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.GoneResponse;
import io.javalin.http.HttpStatus;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** The pages for signing in, signing out and using a one-time link. */
public record SignInPages(Pages pages, Sessions sessions, Operators operators, Passwords passwords) {
    public static final String JOIN = "/join/";

    private static final Field NAME = Field.of(Field.Kind.USERNAME, "name", "Name");

    public void add() {
        RoutesConfig routes = pages.routes();
        routes.get(Sessions.SIGN_IN, this::showSignIn);
        routes.post(Sessions.SIGN_IN, context -> enter(context, () -> signIn(context), this::showSignIn));
        // Opening the link does not use it up, since a chat program may open it first.
        routes.get(JOIN + "{secret}", this::showLink);
        routes.post(JOIN + "{secret}", context -> enter(context, () -> useLink(context), this::showLink));
        routes.post("/sign-out", context -> {
            sessions.end(context);
            context.redirect(Sessions.SIGN_IN, HttpStatus.SEE_OTHER);
        });
    }

    private void showSignIn(Context context) {
        pages.show(
                context,
                operators.all().isEmpty()
                        ? Form.titled(
                                "Sign in",
                                "This console has no operator yet. Open the one-time link that it printed when it started.")
                        : Form.titled("Sign in")
                                .with(Field.hidden("next", Sessions.next(context)), NAME)
                                .with(Field.of(Field.Kind.PASSWORD, "password", "Password")
                                        .hinting("If you have lost it, an admin can give you a link for a new one."))
                                .toDo("Sign in"));
    }

    private String signIn(Context context) {
        String name = Input.value(context, "name");
        RateLimit.PASSWORDS_FOR_NAME.count(context, Secrets.hash(Names.key(name)));
        return passwords.signIn(name, Input.value(context, "password"));
    }

    private void showLink(Context context) {
        Optional<Grant> link = passwords.link(context.pathParam("secret")).map(Token::grant);
        if (link.isPresent()) {
            pages.show(context, form(link.get()));
        } else if (sessions.find(context).isPresent()) {
            pages.show(
                    context,
                    Form.titled("You are signed in", "This link has been used, or has expired.")
                            .orBackTo("/"));
        } else {
            throw new GoneResponse(
                    "This link has been used, or has expired. If you used it, sign in. Otherwise ask an admin for another.");
        }
    }

    private Form form(Grant link) {
        Field password = Field.newPassword("password", "Password");
        Form form = link.kind() == Grant.Kind.RESET
                ? Form.titled("A new password for " + link.name()).with(Field.account(link.name()), password)
                : Form.titled(
                                "Become an operator",
                                "This is the console of " + sessions.product() + ", and your role in it will be "
                                        + link.role().word() + ". Your name goes with all that you do.")
                        .with(NAME, password);
        return form.toDo("Continue");
    }

    /** The first click of a double click uses the link up, and then what was typed signs in. */
    private String useLink(Context context) {
        String secret = context.pathParam("secret");
        try {
            return passwords.useLink(secret, Input.value(context, "name"), Input.value(context, "password"));
        } catch (Refusal e) {
            if (passwords.link(secret).isPresent()) {
                throw e;
            }
            return signIn(context);
        }
    }

    private void enter(Context context, Supplier<String> session, Consumer<Context> page) {
        sessions.requireOwnForm(context);
        RateLimit.PASSWORDS_FROM_ADDRESS.count(context, sessions.frontage().client(context));
        Pages.attempt(
                context,
                () -> {
                    sessions.begin(context, session.get());
                    return Sessions.next(context);
                },
                page);
    }
}
