package dev.keelson.console;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.keelson.console.web.Frontage;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** A console behind a proxy, whose part the test's own client plays. */
class ProxyTest extends SignedIn {
    @Override
    Hosting hosting() {
        return new Hosting(
                site,
                super.hosting().siteUrl(),
                Optional.of("https://console.example.com/"),
                List.of("127.0.0.0/8", "10.0.0.1"),
                Map.of());
    }

    @Test
    void linksAndCommandsHaveThePublicAddressAndStayText() {
        assertThat(page(location(submit("/access/invitations", "role=viewer"))))
                .contains("https://console.example.com/join/kinvite_");
        assertThat(page(location(submit("/access/tokens", "name=office&group=eu"))))
                .containsPattern(
                        "curl -fsSL 'https://get.example.com/it%27s/install.sh' \\| NOTES_ENROLMENT_TOKEN=kenrol_\\w+ sh -s -- join https://console.example.com<");
        assertThat(console.publicUrl(Optional.empty())).contains("https://console.example.com");
    }

    @Test
    void limitsCountTheClientThatTheTrustedProxiesSawWhateverItClaims() {
        int tries = 0;
        while (tries < 200 && from("192.0.2." + tries + ", 203.0.113.7:4711, 10.0.0.1") != 429) {
            tries++;
        }
        assertThat(tries).as("a new minute may have begun").isBetween(60, 120);
        assertThat(from("203.0.113.7, 2001:db8::1")).isEqualTo(400);
    }

    @Test
    void anAddressThatCannotBeOneIsRefused() {
        assertThatThrownBy(() -> Frontage.of(Optional.of("http://console.example.com"), List.of()))
                .hasMessageContaining("https");
        assertThatThrownBy(() -> Frontage.of(Optional.of("https://example.com/console"), List.of()))
                .hasMessageContaining("no path");
        assertThatThrownBy(() -> Frontage.of(Optional.empty(), List.of("proxy.example.com")))
                .hasMessageContaining("is neither");
    }

    /** A password that is too short is refused without the time that hashing takes. */
    private int from(String forwardedFor) {
        return send(form(console.invite("viewer"), "name=x&password=short").header("X-Forwarded-For", forwardedFor))
                .statusCode();
    }
}
