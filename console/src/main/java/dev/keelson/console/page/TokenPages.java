package dev.keelson.console.page;

import dev.keelson.console.access.Grant;
import dev.keelson.console.access.Operators;
import dev.keelson.console.access.Role;
import dev.keelson.console.access.Tokens;
import dev.keelson.console.fleet.Roster;
import dev.keelson.console.store.Refusal;
import dev.keelson.console.web.Input;
import io.javalin.http.Context;
import java.net.URI;
import java.time.Duration;
import java.util.Map;

/** The page of all who have access, and making and revoking tokens and links. */
public record TokenPages(Pages pages, Operators operators, Tokens tokens, Roster roster, URI site) {
    /** For this long, the session that made a token can see it again, so a reload or a double click loses nothing. */
    private static final Duration SHOWN = Duration.ofMinutes(10);

    public void add() {
        pages.get(
                "/access",
                Role.ADMIN,
                context -> pages.show(context, "access", Map.of("tokens", tokens.all(), "operators", operators.all())));
        pages.get("/access/secret", Role.ADMIN, this::showSecret);
        pages.form(
                "/access/tokens", Role.ADMIN, this::askForToken, (context, by) -> issue(context, grant(context), by));
        pages.form(
                "/access/invitations",
                Role.ADMIN,
                _ -> askForInvitation(),
                (context, by) -> issue(context, Grant.invitation(role(context)), by));
        pages.form(
                "/access/reset",
                Role.ADMIN,
                this::askToReset,
                (context, by) -> issue(context, Grant.reset(operator(context)), by));
        pages.form("/access/revoke", Role.ADMIN, this::askToRevoke, (context, by) -> {
            tokens.revoke(Input.value(context, "id"), by);
            return "/access";
        });
    }

    private Form askForToken(Context context) {
        Field name = Field.of(Field.Kind.TEXT, "name", "Name").hinting("What the token is for.");
        Form form = isForApi(context)
                ? Form.titled("Make an API token", "It lets a script do what its role allows.")
                        .with(Field.hidden("kind", "api"), name, Field.role(Role.OPERATOR))
                : Form.titled(
                                "Add machines",
                                "An enrolment token lets any number of machines join, and does nothing else.")
                        .with(name, Field.group(Roster.USUAL_GROUP, roster.groups()));
        return form.toDo("Make the token").orBackTo("/access");
    }

    private Grant grant(Context context) {
        String name = Input.value(context, "name");
        return isForApi(context)
                ? Grant.api(name, role(context))
                : Grant.enrolment(name, roster.groupName(Input.value(context, "group")));
    }

    private static Form askForInvitation() {
        return Form.titled(
                        "Invite someone",
                        "You get a link that works once, within a day. Whoever opens it chooses a name and a password.")
                .with(Field.role(Role.OPERATOR))
                .toDo("Make the link")
                .orBackTo("/access");
    }

    private Form askToReset(Context context) {
        String name = operator(context).name();
        return Form.titled(
                        "Reset the password of " + name,
                        "You get a link that works once, within a day. Whoever opens it chooses a new password for "
                                + name + ", whose sessions then end.")
                .with(Field.hidden("name", name))
                .toDo("Make the link")
                .orBackTo("/access");
    }

    private Form askToRevoke(Context context) {
        return tokens.get(Input.value(context, "id"))
                .map(token -> Form.titled(
                                "Revoke it?",
                                "This is " + token.grant().describe() + ", made by " + token.madeBy() + ".",
                                token.grant().kind() == Grant.Kind.ENROLMENT
                                        ? "No more machines can join with it. Those that have joined stay."
                                        : "It stops working at once. What was begun with it goes on.")
                        .with(Field.hidden("id", token.id()))
                        .toRisk("Revoke it"))
                .orElse(Form.titled("That token no longer works", "It has been revoked or used, or has expired."))
                .orBackTo("/access");
    }

    private String issue(Context context, Grant grant, String by) {
        String form = Pages.formId(context);
        tokens.issue(grant, by, pages.sessions().digits(context, form));
        return Links.to("/access/secret", "kind", Input.word(grant.kind()), "form", form);
    }

    private void showSecret(Context context) {
        Grant.Kind kind = Input.choice(context, "kind", Grant.Kind.values()).orElse(Grant.Kind.API);
        String secret = kind.secret(pages.sessions().digits(context, Input.query(context, "form")));
        String console = pages.sessions().frontage().address(context);
        tokens.find(kind, secret)
                .filter(token -> token.madeAt()
                        .plus(SHOWN)
                        .isAfter(pages.database().clock().instant()))
                .ifPresentOrElse(
                        token -> pages.show(
                                context,
                                "secret",
                                Map.of(
                                        "grant",
                                        token.grant(),
                                        "secret",
                                        secret,
                                        "console",
                                        console,
                                        "commands",
                                        new JoinCommands(pages.sessions().product(), site, console, secret))),
                        () -> pages.show(
                                context,
                                Form.titled(
                                                "It cannot be shown again",
                                                "A token or a link is shown for ten minutes, to the session that made it, and only while it works.")
                                        .orBackTo("/access")));
    }

    private Operators.Operator operator(Context context) {
        return operators.find(Input.value(context, "name")).orElseThrow(() -> Refusal.unknown("operator"));
    }

    private static Role role(Context context) {
        return Input.value(context, "role").isEmpty() ? Role.OPERATOR : Role.named(Input.value(context, "role"));
    }

    private static boolean isForApi(Context context) {
        return Input.value(context, "kind").equals("api");
    }
}
