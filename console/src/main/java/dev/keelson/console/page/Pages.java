package dev.keelson.console.page;

import dev.keelson.console.access.Role;
import dev.keelson.console.access.Secrets;
import dev.keelson.console.access.Token;
import dev.keelson.console.store.Database;
import dev.keelson.console.store.Refusal;
import dev.keelson.console.web.ErrorResponses;
import dev.keelson.console.web.Input;
import dev.keelson.console.web.Sessions;
import dev.keelson.console.web.Submissions;
import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.StringOutput;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/** Adds the routes that operators reach, and draws their templates, which escape all that they are given. */
public record Pages(RoutesConfig routes, Sessions sessions, Submissions submissions, Database database) {
    private static final TemplateEngine TEMPLATES = TemplateEngine.createPrecompiled(ContentType.Html);
    private static final String SESSION = "session";
    private static final String PROBLEM = "problem";

    /** Does what a form asks, and gives the address to go to next. */
    @FunctionalInterface
    interface Action {
        String perform(Context context, String by);
    }

    void get(String path, Role role, Consumer<Context> page) {
        routes.get(
                path,
                context -> database.look(() -> {
                    admit(context, role);
                    page.accept(context);
                }));
    }

    /** An action that is done once, however often its form is sent. When it is refused, the page is drawn with the reason. */
    void post(String path, Role role, Action action, Consumer<Context> page) {
        routes.post(path, context -> {
            String by = admit(context, role).holder();
            attempt(context, () -> submissions.once(formId(context), () -> action.perform(context, by)), page);
        });
    }

    /** A form that has a page to itself. */
    void form(String path, Role role, Function<Context, Form> form, Action action) {
        Consumer<Context> page = context -> show(context, form.apply(context));
        get(path, role, page);
        post(path, role, action, page);
    }

    Token admit(Context context, Role role) {
        Token session = sessions.require(context);
        context.attribute(SESSION, session);
        session.require(role);
        return session;
    }

    /** It is the same for the same form sent twice, and unknown to all but its session. */
    static String formId(Context context) {
        String once = Input.value(context, "once");
        return Secrets.hash(once.isEmpty() ? Secrets.newId() : context.path() + " " + context.body());
    }

    static void attempt(Context context, Supplier<String> action, Consumer<Context> page) {
        try {
            context.redirect(action.get(), HttpStatus.SEE_OTHER);
        } catch (Refusal e) {
            context.status(ErrorResponses.statusOf(e)).attribute(PROBLEM, e);
            page.accept(context);
        }
    }

    public void showFailure(Context context, String sentence) {
        context.attribute(PROBLEM, null);
        show(context, Form.titled(context.status().getMessage(), sentence).orBackTo("/"));
    }

    void show(Context context, Form form) {
        show(context, "form", Map.of("form", form, "action", context.path()));
    }

    void show(Context context, String template, Map<String, Object> values) {
        Map<String, Object> parameters = new HashMap<>(values);
        parameters.put(
                "frame",
                new Frame(
                        sessions.product(),
                        Optional.ofNullable(context.attribute(SESSION)),
                        sessions.csrf(context),
                        Secrets.newId(),
                        database.clock().instant(),
                        Optional.ofNullable(context.attribute(PROBLEM)),
                        name -> Input.value(context, name)));
        StringOutput html = new StringOutput();
        TEMPLATES.render(template + ".jte", parameters, html);
        context.header(
                        "Content-Security-Policy",
                        "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'")
                .header("Referrer-Policy", "same-origin")
                .header("Cache-Control", "no-store")
                .contentType("text/html; charset=utf-8")
                .result(html.toString());
    }
}
