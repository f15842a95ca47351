package dev.keelson.console;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import org.junit.jupiter.api.BeforeEach;

/** An admin at the pages, with no browser. */
abstract class SignedIn extends OverHttp {
    static final String CREDENTIALS = "name=ops&password=a+long+password";

    String link;
    String cookie;
    String csrf;

    @BeforeEach
    void becomeAnAdmin() {
        become("admin", CREDENTIALS);
    }

    void become(String role, String credentials) {
        link = console.invite(role);
        String set =
                send(form(link, credentials)).headers().firstValue("Set-Cookie").orElseThrow();
        assertThat(set).contains("HttpOnly", "SameSite=Lax");
        assertThat(set.contains("Secure")).isEqualTo(hosting().publicUrl().isPresent());
        cookie = set.substring(0, set.indexOf(';'));
        csrf = page("/").replaceFirst("(?s).*name=\"csrf\" value=\"(\\w+)\".*", "csrf=$1");
    }

    HttpResponse<String> get(String path) {
        return send(to(path).header("Cookie", cookie));
    }

    String page(String path) {
        HttpResponse<String> answer = get(path);
        assertThat(answer.statusCode()).as(answer.body()).isEqualTo(200);
        return answer.body();
    }

    HttpResponse<String> submit(String path, String fields) {
        return send(form(path, fields + "&" + csrf).header("Cookie", cookie).header("Origin", address()));
    }

    HttpRequest.Builder form(String path, String fields) {
        return to(path).header("Content-Type", "application/x-www-form-urlencoded")
                .POST(BodyPublishers.ofString(fields));
    }

    static String location(HttpResponse<String> answer) {
        assertThat(answer.statusCode()).as(answer.body()).isEqualTo(303);
        return answer.headers().firstValue("Location").orElseThrow();
    }
}
