package dev.keelson.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keelson.json.Json;
import dev.keelson.release.Catalog;
import dev.keelson.release.KeyList;
import dev.keelson.release.Publisher;
import dev.keelson.release.Release;
import dev.keelson.release.SigningKey;
import dev.keelson.release.SiteFile;
import dev.keelson.release.Version;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.Test;

class PagesTest extends SignedIn {
    private static final String MARKUP = "<img src=x onerror=\"alert(1)\">";
    private static final String ROLLOUT =
            "version=2.3.0&firstWave=1&largestWave=1&failurePercent=0&silencePercent=0&soakSeconds=0";

    @Test
    void noPageOrFormIsOpenToAStrangerOrAfterSigningOut() {
        assertThat(send(to(link)).statusCode()).isEqualTo(410);
        assertThat(submit("/sign-out", "").statusCode()).isEqualTo(303);

        for (String path : List.of(
                "/",
                "/machines/1",
                "/groups",
                "/releases",
                "/rollouts",
                "/rollouts/new",
                "/rollouts/1",
                "/audit",
                "/access",
                "/webhook")) {
            assertThat(location(get(path))).as(path).startsWith("/sign-in");
        }
        assertThat(submit("/access/tokens", "name=x").headers().firstValue("Location"))
                .contains("/sign-in");
        assertThat(send(form("/sign-in", CREDENTIALS).header("Origin", address().replace("http", "https")))
                        .headers()
                        .firstValue("Set-Cookie")
                        .orElseThrow())
                .contains("Secure");
    }

    @Test
    void aFormFromAnywhereElseDoesNothing() throws IOException {
        String fields = "name=forged&" + csrf;
        List<HttpRequest.Builder> forged = List.of(
                form("/access/tokens", "name=forged"),
                form("/access/tokens", fields + "0"),
                form("/access/tokens", fields).header("Sec-Fetch-Site", "same-site"),
                form("/access/tokens", fields).header("Origin", "http://127.0.0.1:1"),
                form("/access/tokens", fields).setHeader("Content-Type", "multipart/form-data; boundary=x"),
                form("/sign-in", CREDENTIALS).header("Origin", "null"));

        assertThat(forged)
                .allMatch(request -> send(request.header("Cookie", cookie)).statusCode() == 403);
        assertThat(page("/access")).doesNotContain("forged");
        json(401, send(to("/api/v1/machines").header("Cookie", cookie)));
    }

    @Test
    void guessingAPasswordIsSlowedDown() {
        int guesses = 0;
        while (send(form("/sign-in", "name=OPS&password=guess")).statusCode() == 400 && guesses < 30) {
            guesses++;
        }

        assertThat(guesses).as("a new minute may have begun").isBetween(10, 20);
    }

    @Test
    void textFromAMachineStaysTextOnEveryPage() throws IOException {
        Json machine = enrol(MARKUP);
        submit("/rollouts", ROLLOUT);
        String id = json(200, call(machine.text("token"), "POST machine/poll", "{" + STATUS + "}"))
                .text("id");
        Json receipt = new Json()
                .put("operationId", id)
                .put("exitCode", 1)
                .put("line", MARKUP)
                .put("done", List.of(MARKUP));
        call(machine.text("token"), "POST machine/receipt", receipt.toString());

        for (String path : List.of(
                "/",
                "/?search=%22%3E%3Cimg+src=x",
                "/machines/" + machine.text("id"),
                "/machines/" + machine.text("id") + "/remove",
                "/rollouts/1",
                "/rollouts/new?version=2.3.0&fit=due")) {
            assertThat(page(path)).as(path).contains("&lt;img src=x").doesNotContain("<img src=x");
        }
        assertThat(send(to("/sign-in"))
                        .headers()
                        .firstValue("Content-Security-Policy")
                        .orElseThrow())
                .startsWith("default-src 'self';");
    }

    @Test
    void aRefusedFormComesBackAsItWasTyped() throws IOException {
        enrol("web");

        var answer = submit(
                "/rollouts",
                "version=2.3.0&firstWave=77&largestWave=5&failurePercent=0&silencePercent=0&soakSeconds=0");

        assertThat(answer.statusCode()).isEqualTo(400);
        assertThat(answer.body()).contains("The largest wave is 77 to 10000 machines.", "value=\"77\"");
        assertThat(answer.body()).containsPattern("<input id=\"largestWave\"[^>]* autofocus[^>]*aria-invalid=\"true\"");
    }

    @Test
    void aTokenIsShownOnlyToItsMakerAndWorksUntilItIsRevoked() throws IOException {
        String shown = location(submit("/access/tokens", "kind=api&name=nightly"));
        String token = page(shown).replaceFirst("(?s).*(kapi_\\w+).*", "$1");
        json(200, call(token, "GET machines", ""));
        assertThat(page("/access")).doesNotContain(token);

        become("admin", "name=other&password=a+long+password");
        assertThat(page(shown)).contains("It cannot be shown again").doesNotContain("kapi_");
        String id = page("/access").replaceFirst("(?s).*revoke\\?(id=\\w+)\" aria-label=\"Revoke nightly.*", "$1");
        assertThat(page("/access/revoke?" + id)).contains("Revoke it?");
        json(200, call(token, "GET machines", ""));
        submit("/access/revoke", id);

        json(401, call(token, "GET machines", ""));
    }

    @Test
    void eachEmptyPageSaysWhatToDo() throws IOException {
        PathUtils.deleteDirectory(site);

        assertThat(page("/")).contains("Make an enrolment token");
        assertThat(page("/releases")).contains("keelson release");
        assertThat(page("/rollouts")).contains("Choose a release");
    }

    @Test
    void notesAndReasonsStayTextAndAWithdrawnReleaseIsNotOffered() throws IOException {
        Version good = Version.parse("3.0.0").orElseThrow();
        Version bad = Version.parse("3.1.0").orElseThrow();
        SigningKey key = SigningKey.generate();
        Publisher publisher = new Publisher("notes", List.of(key));
        for (SiteFile file : List.of(
                Publisher.keys("notes", new KeyList(1, List.of(key.publicKey()), List.of()), key, List.of()),
                publisher.release(new Release(good, Map.of(), MARKUP + " is faster")),
                publisher.catalog(
                        new Catalog(List.of(good, bad), List.of()).withdrawing(bad, MARKUP + " loses notes")))) {
            Files.write(site.resolve(file.name()), file.bytes());
        }

        assertThat(page("/releases"))
                .contains("&gt; is faster", "&gt; loses notes")
                .doesNotContain("<img src=x");
        assertThat(json(200, call(script, "GET releases", "")).texts("versions"))
                .containsExactly("3.0.0");
        assertThat(call(script, "POST rollouts", "{\"version\":\"3.1.0\"}").body())
                .contains("3.1.0 has been withdrawn");
    }

    @Test
    void aFormThatIsSentTwiceIsDoneOnceAndLeadsToTheSamePage() throws IOException {
        String machine = "/machines/" + enrol("web").text("id");
        for (List<String> form : List.of(
                List.of("/access/tokens", "name=lab"),
                List.of("/rollouts", ROLLOUT),
                List.of("/rollouts/1/pause", ""),
                List.of("/rollouts/1/resume", "seen=0"),
                List.of("/rollouts/1/cancel", ""),
                List.of(machine + "/upgrade", "version=2.3.0"),
                List.of(machine + "/remove", ""))) {
            long before = json(200, call(script, "GET audit", "")).number("total");
            Supplier<String> click = () -> location(submit(form.getFirst(), form.getLast() + "&once=a"));
            var first = CompletableFuture.supplyAsync(click);
            assertThat(click.get()).isEqualTo(first.join());
            page(first.join());
            assertThat(json(200, call(script, "GET audit", "")).number("total"))
                    .as(form.getFirst())
                    .isEqualTo(before + 1);
        }
        assertThat(location(send(form(link, CREDENTIALS))))
                .as("the link, with the same name and password")
                .isEqualTo("/");
        assertThat(send(form(link, "name=late&password=a+long+password")).statusCode())
                .isEqualTo(410);
    }

    @Test
    void signingInReturnsToThePageThatWasAskedForAndNeverToAnotherSite() {
        String signIn = location(send(to("/?search=a+b&group=eu")));
        assertThat(send(to(signIn)).body()).contains("name=\"next\" value=\"/?search=a+b&amp;group=eu\"");
        assertThat(location(send(
                        form("/sign-in", CREDENTIALS + "&" + URI.create(signIn).getRawQuery()))))
                .isEqualTo("/?search=a+b&group=eu");
        for (String elsewhere :
                List.of("//example.com", "/%5Cexample.com", "https://example.com", "/%09/example.com")) {
            assertThat(location(send(form("/sign-in", CREDENTIALS + "&next=" + elsewhere))))
                    .isEqualTo("/");
        }
    }

    @Test
    void aViewerSeesEverythingButAccessAndIsOfferedNothingToDo() throws IOException {
        String machine = "/machines/" + enrol("web").text("id");
        submit("/rollouts", ROLLOUT);
        become("viewer", "name=guest&password=a+long+password");
        for (String path : List.of("/", machine, "/groups", "/releases", "/rollouts", "/rollouts/1", "/audit")) {
            assertThat(page(path).replaceFirst("(?s).*<main", ""))
                    .as(path)
                    .doesNotContain("method=\"post\"", "class=\"button");
        }
        for (String path : List.of(
                "/rollouts", "/rollouts/1/pause", "/rollouts/1/cancel", machine + "/remove", "/groups/follow")) {
            assertThat(submit(path, ROLLOUT).statusCode()).as(path).isEqualTo(403);
        }
        become("operator", "name=oncall&password=a+long+password");
        for (String path :
                List.of("/access/tokens", "/access/invitations", "/access/reset", "/access/role", "/webhook/address")) {
            assertThat(List.of(get(path), submit(path, "name=ops")))
                    .as(path)
                    .allMatch(answer -> answer.statusCode() == 403);
        }
    }

    @Test
    void aReleaseWhoseDocumentIsMissingIsMarkedAndTheRestIsShown() throws IOException {
        enrol("web");
        Files.delete(site.resolve("release-2.3.0.json"));
        assertThat(page("/releases"))
                .contains("Unusable", "release-2.3.0.json", "stable")
                .doesNotContain("Roll out");
        assertThat(page("/")).doesNotContain("Roll out");
        Files.writeString(site.resolve("catalog.json"), "{}");
        assertThat(page("/releases"))
                .contains("Machines would refuse this site")
                .doesNotContain("Nothing has been published");
    }
}
