package dev.keelson.console.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keelson.console.access.Grant;
import dev.keelson.console.access.Secrets;
import dev.keelson.console.access.Token;
import dev.keelson.console.access.Tokens;
import io.javalin.http.Context;
import io.javalin.http.Cookie;
import io.javalin.http.ForbiddenResponse;
import io.javalin.http.HandlerType;
import io.javalin.http.SameSite;
import io.javalin.http.UnauthorizedResponse;
import java.net.URLEncoder;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Authenticates operators by their browser's cookie, and refuses forms that another site made the browser send. */
public record Sessions(String product, Tokens tokens, Frontage frontage) {
    public static final String SIGN_IN = "/sign-in";

    /** Ends the request unless an operator made it, and for a form, made it from one of our pages. */
    public Token require(Context context) {
        Token session = find(context).orElseThrow(() -> new UnauthorizedResponse("Sign in first."));
        RateLimit.OPERATOR.count(context, session.id());
        if (context.method().equals(HandlerType.POST)) {
            requireOwnForm(context);
            if (!Secrets.same(Input.value(context, "csrf"), csrf(context))) {
                throw foreignForm();
            }
        }
        return session;
    }

    public Optional<Token> find(Context context) {
        return secret(context).flatMap(secret -> tokens.find(Grant.Kind.SESSION, secret));
    }

    /** The address of the sign-in page that leads back to the page that this request asked for. */
    static String signInFor(Context context) {
        String asked = context.path() + (context.queryString() == null ? "" : "?" + context.queryString());
        boolean returns = context.method().equals(HandlerType.GET) && !asked.equals("/");
        return SIGN_IN + (returns ? "?next=" + URLEncoder.encode(asked, UTF_8) : "");
    }

    /** Where to go after signing in. It is always a page of this console. */
    public static String next(Context context) {
        String next = Input.value(context, "next");
        return next.matches("/(?!/)[!-~&&[^\\\\]]*") ? next : "/";
    }

    /** The CSRF token that each form carries. Only a page that was drawn for this session has it. */
    public String csrf(Context context) {
        return secret(context).map(secret -> Secrets.hash("csrf " + secret)).orElse("");
    }

    /** The digits of a token that this session makes with this form. Nobody but the session can derive them. */
    public String digits(Context context, String form) {
        return Secrets.derivedDigits(secret(context).orElseThrow(), form);
    }

    /**
     * Refuses a form unless the browser's headers say that it came from this console. Before sign-in there is no CSRF
     * token, so this is the only check.
     */
    public void requireOwnForm(Context context) {
        String site = context.header("Sec-Fetch-Site"); // Browsers send it only over https and to loopback.
        String origin = context.header("Origin");
        boolean own = site != null
                ? List.of("same-origin", "none").contains(site)
                : origin == null || origin.endsWith("://" + context.host()) || origin.equals(frontage.address(context));
        if (!own || !context.isFormUrlencoded()) {
            throw foreignForm();
        }
    }

    public void begin(Context context, String secret) {
        setCookie(context, secret, (int) Grant.Kind.SESSION.life().toSeconds());
    }

    public void end(Context context) {
        tokens.discard(require(context));
        setCookie(context, "", 0);
    }

    private void setCookie(Context context, String value, int seconds) {
        boolean secure = Objects.requireNonNullElse(context.header("Origin"), frontage.address(context))
                .startsWith("https:");
        context.cookie(new Cookie(cookieName(), value, "/", seconds, secure, true, null, SameSite.LAX));
    }

    private Optional<String> secret(Context context) {
        return Optional.ofNullable(context.cookie(cookieName()));
    }

    /** All the ports of a host share its cookies, and another product's console may be on one. */
    private String cookieName() {
        return "keelson-" + product;
    }

    private static ForbiddenResponse foreignForm() {
        return new ForbiddenResponse(
                "That form is not from this console, or is from before you signed in. Nothing was done.");
    }
}
