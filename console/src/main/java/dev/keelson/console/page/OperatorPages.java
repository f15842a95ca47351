package dev.keelson.console.page;

import dev.keelson.console.access.Operators;
import dev.keelson.console.access.Passwords;
import dev.keelson.console.access.Role;
import dev.keelson.console.access.Token;
import dev.keelson.console.access.Tokens;
import dev.keelson.console.store.Counts;
import dev.keelson.console.store.Names;
import dev.keelson.console.web.Input;
import dev.keelson.console.web.RateLimit;
import io.javalin.http.Context;
import java.util.List;
import java.util.function.Function;

/** Changing an operator's role, removing one, and one's own password. */
public record OperatorPages(Pages pages, Operators operators, Passwords passwords, Tokens tokens) {
    private static final String ACCOUNT = "/account";

    public void add() {
        pages.form("/access/role", Role.ADMIN, context -> about(context, OperatorPages::askForRole), (context, by) -> {
            operators.setRole(Input.value(context, "name"), Role.named(Input.value(context, "role")), by);
            return "/access";
        });
        pages.form("/access/remove", Role.ADMIN, context -> about(context, this::askToRemove), (context, by) -> {
            operators.remove(
                    Input.value(context, "name"),
                    !Input.value(context, "tokens").isEmpty(),
                    by);
            return "/access";
        });
        pages.get(ACCOUNT, Role.VIEWER, this::askForPassword);
        pages.get(
                ACCOUNT + "/changed",
                Role.VIEWER,
                context -> pages.show(
                        context,
                        Form.titled("Your password", "The new password is in force.")
                                .orBackTo("/")));
        // Hashing a password is too slow to be part of a write, as other forms are.
        pages.routes().post(ACCOUNT, this::changePassword);
    }

    private Form about(Context context, Function<Operators.Operator, Form> form) {
        return operators
                .find(Input.value(context, "name"))
                .map(operator -> form.apply(operator).with(Field.hidden("name", operator.name())))
                .orElse(Form.titled("There is no such operator"))
                .orBackTo("/access");
    }

    private static Form askForRole(Operators.Operator operator) {
        return Form.titled(
                        "The role of " + operator.name(),
                        "It holds from their next click. The tokens that they have made keep their own roles.")
                .with(Field.role(operator.role()))
                .toDo("Save");
    }

    private Form askToRemove(Operators.Operator operator) {
        Form form = Form.titled(
                        "Remove " + operator.name() + "?",
                        "They are signed out at once, and the links that they have made stop working.")
                .toRisk("Remove them");
        List<String> theirs = tokens.madeBy(operator.name()).stream()
                .map(token -> token.grant().describe())
                .toList();
        return theirs.isEmpty()
                ? form
                : form.with(Field.of(
                                Field.Kind.TICK,
                                "tokens",
                                "Revoke the " + (theirs.size() == 1 ? "token" : Counts.of(theirs.size(), "token"))
                                        + " that they made")
                        .holding("on")
                        .hinting("Otherwise these go on working, for whoever has a copy: " + String.join("; ", theirs)
                                + "."));
    }

    private void askForPassword(Context context) {
        pages.show(
                context,
                Form.titled("Change your password", "Your other sessions end when you do.")
                        .with(
                                Field.account(pages.sessions()
                                        .find(context)
                                        .map(Token::holder)
                                        .orElse("")),
                                Field.of(Field.Kind.PASSWORD, "password", "Current password"),
                                Field.newPassword("new", "New password"))
                        .toDo("Change it")
                        .orBackTo("/"));
    }

    private void changePassword(Context context) {
        Token session = pages.admit(context, Role.VIEWER);
        RateLimit.PASSWORDS_FOR_NAME.count(context, Names.key(session.holder()));
        Pages.attempt(
                context,
                () -> {
                    passwords.change(session, Input.value(context, "password"), Input.value(context, "new"));
                    return ACCOUNT + "/changed";
                },
                this::askForPassword);
    }
}
