package dev.keelson.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keelson.json.Json;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class ApiTest extends OverHttp {
    @Test
    void aHeldPollGetsTheRequestAndItsReceiptComesBackToTheScript() throws IOException {
        Json web = enrol("web");
        String token = web.text("token");
        var poll = CompletableFuture.supplyAsync(() -> call(token, "POST machine/poll", "{" + STATUS + "}"));

        String id = json(201, call(script, "POST machines/" + web.text("id") + "/upgrade", "{\"version\":\"2.3.0\"}"))
                .text("id");

        assertThat(poll.join().body())
                .isEqualTo("{\"id\":\"" + id + "\",\"version\":\"2.3.0\",\"approver\":\"deploy (API token)\"}");
        String receipt = "{\"operationId\":\"" + id + "\",\"exitCode\":0,\"line\":\"Upgraded.\",\"later\":[1]}";
        assertThat(call(token, "POST machine/receipt", receipt).statusCode()).isEqualTo(204);
        Json request = json(200, call(script, "GET requests/" + id, ""));
        assertThat(request.names())
                .containsExactly(
                        "id", "machine", "version", "askedBy", "askedAt", "state", "standing", "line", "receipt");
        assertThat(request.text("state")).isEqualTo("succeeded");
        assertThat(request.object("receipt")).hasToString(receipt);
        assertThat(json(200, call(script, "GET machines/" + web.text("id") + "/requests", ""))
                        .number("total"))
                .isEqualTo(1);

        assertThat(call(token, "POST machine/leave", "").statusCode()).isEqualTo(204);
        assertThat(json(401, call(token, "POST machine/poll", "{" + STATUS + "}"))
                        .flag("removed"))
                .isTrue();
        assertThat(json(401, call(token + "0", "POST machine/poll", "{" + STATUS + "}"))
                        .has("removed"))
                .isFalse();
    }

    @Test
    void aScriptStartsSteersAndReadsARollout() throws IOException {
        String machine = enrol("web").text("id");
        assertThat(call(script, "GET releases", "").body())
                .isEqualTo("{\"versions\":[\"2.3.0\"],\"channels\":{\"stable\":\"2.3.0\"}}");

        Json started = json(201, call(script, "POST rollouts", "{\"version\":\"2.3.0\",\"soakSeconds\":5}"));

        assertThat(List.of(started.number("soakSeconds"), started.number("firstWave")))
                .containsExactly(5L, 1L);
        assertThat(json(200, call(script, "POST rollouts/1/pause", "")).text("line"))
                .isEqualTo("Paused by deploy (API token).");
        assertThat(json(200, call(script, "GET rollouts/1", ""))
                        .object("requests")
                        .number("planned"))
                .isEqualTo(1);
        assertThat(call(script, "GET rollouts", "").body()).contains("\"state\":\"paused\"");
        assertThat(call(script, "GET rollouts/1/requests", "").body()).contains(machine);
        assertThat(call(script, "GET machines?search=WE&condition=running", "").body())
                .contains(machine);
        assertThat(send(to("/metrics").header("Authorization", "Bearer " + script))
                        .body()
                        .lines())
                .contains(
                        "keelson_machines{condition=\"running\"} 1.0",
                        "keelson_versions{version=\"1.0.0\"} 1.0",
                        "keelson_rollout{state=\"paused\"} 1.0",
                        "keelson_polls 0.0");
        assertThat(json(200, call(script, "DELETE machines/" + machine, "")).text("condition"))
                .isEqualTo("removed");
    }

    @Test
    void everyRouteInTheManualTakesOnlyItsOwnKindOfToken() throws IOException {
        List<String> tokens = List.of(
                script,
                enrolment,
                enrol("web").text("token"),
                console.invite("admin").substring(6),
                "");
        assertThat(callsInTheManual()).hasSizeGreaterThan(15).allSatisfy(call -> {
            int own = call.endsWith("/enrol") ? 1 : call.contains("machine/") ? 2 : 0;
            for (String token : tokens) {
                if (!token.equals(tokens.get(own))) {
                    assertThat(json(401, call(token, call, "{}")).text("error")).startsWith("The console needs");
                }
            }
        });
        json(401, send(to("/metrics")));
        assertThat(send(to("/healthz")).body()).isEqualTo("ok\n");
    }

    @Test
    void aCallBeyondItsRoleGets403() throws IOException {
        String viewer = console.issueApiToken("dashboard", "viewer");
        String operator = console.issueApiToken("pipeline", "operator");
        assertThat(callsInTheManual().stream().filter(call -> !call.contains("machine/")))
                .allSatisfy(call -> {
                    assertThat(call(viewer, call, "{}").statusCode() == 403)
                            .as(call)
                            .isEqualTo(!call.startsWith("GET"));
                    assertThat(call(operator, call, "{}").statusCode() == 403)
                            .as(call)
                            .isEqualTo(call.contains("webhook"));
                    assertThat(call(script, call, "{}").statusCode()).as(call).isIn(200, 400, 404);
                });
        assertThat(error(403, call(viewer, "POST rollouts", "{}")))
                .isEqualTo("That takes an operator, and dashboard (API token) is a viewer.");
    }

    @Test
    void aMachineTakesItsGroupFromItsTokenAndAScriptGoesByGroups() throws IOException {
        enrol("plain");
        enrolment = console.issueEnrolmentToken("lab", "canary");
        String bird = enrol("bird").text("id");
        assertThat(json(200, call(script, "GET machines?group=canary&version=1.0", ""))
                        .objects("items", it -> it.text("id") + it.text("group")))
                .containsExactly(bird + "canary");
        assertThat(error(400, call(script, "POST rollouts", "{\"version\":\"2.3.0\",\"groups\":[\"canery\"]}")))
                .contains("canery");
        json(400, call(script, "POST rollouts", "{\"version\":\"2.3.0\",\"groups\":[]}"));
        assertThat(json(
                                201,
                                call(
                                        script,
                                        "POST rollouts",
                                        "{\"version\":\"2.3.0\",\"groups\":[\"canary\",\"default\"]}"))
                        .texts("groups"))
                .containsExactly("canary", "default");

        json(200, call(script, "POST groups/follow", "{\"group\":\"canary\",\"channel\":\"stable\",\"firstWave\":3}"));
        json(200, call(script, "POST machines/" + bird + "/group", "{\"group\":\"default\"}"));
        assertThat(call(script, "GET groups", "").body())
                .contains("{\"name\":\"canary\",\"machines\":0,\"channel\":\"stable\"", "\"machines\":2}");
        assertThat(json(200, call(script, "GET audit", ""))
                        .objects("items", it -> it.text("by") + " " + it.text("line")))
                .startsWith("deploy (API token) Moved bird from the group canary to default.");
    }

    @Test
    void badInputIsNamed() throws IOException {
        enrol("web");

        assertThat(List.of(
                        error(400, call(enrolment, "POST machine/enrol", "{" + STATUS + "}")),
                        error(400, call(enrolment, "POST machine/enrol", "{\"name\":\"a\\nb\"," + STATUS + "}")),
                        error(400, call(script, "POST rollouts", "{\"version\":\"9.9\"}")),
                        error(400, call(script, "POST rollouts", "{\"version\":\"2.3.0\",\"failurePct\":0}")),
                        error(400, call(script, "POST rollouts", "{\"version\":\"2.3.0\",\"firstWave\":0}")),
                        error(400, call(script, "GET machines?page=x", "")),
                        error(404, call(script, "GET rollouts/99999999999", "")),
                        error(404, call(script, "GET nothing", ""))))
                .containsExactly(
                        "The body is not valid: \"name\" is missing.",
                        "A machine's name is one line of at most 100 characters.",
                        "The site has no such version of notes.",
                        "A rollout has no \"failurePct\".",
                        "The first wave is 1 to 10000 machines.",
                        "A page is a number.",
                        "There is no such rollout.",
                        "There is no such page.");
        assertThat(error(400, call(script, "POST rollouts", "[".repeat(60_000))))
                .startsWith("The body is not valid");
    }

    @Test
    void aReleaseThatThePublisherDidNotSignCannotBeChosen() throws IOException {
        enrol("web");
        Path release = site.resolve("release-2.3.0.json");
        Files.writeString(release, Files.readString(release).replace("eyJmb3JtYXQiOjEs", "IHsiZm9ybWF0IjoxLCAg"));

        assertThat(error(409, call(script, "POST rollouts", "{\"version\":\"2.3.0\"}")))
                .startsWith("Machines would refuse this site");
    }

    @Test
    void aBodyPastTheLimitIsRefusedWhetherOrNotItSaysItsLength() throws IOException {
        byte[] body = new byte[64 * 1024 + 1];
        for (var publisher : List.of(
                BodyPublishers.ofByteArray(body), BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(body)))) {
            var request = to("/api/v1/machine/enrol").header("Authorization", "Bearer " + enrolment);
            assertThat(error(413, send(request.POST(publisher)))).isEqualTo("A request's body is at most 64 KiB.");
        }
    }

    @Test
    void aMachineThatCallsTooOftenIsToldToWaitAndTheOthersAreNot() throws IOException {
        String noisy = enrol("noisy").text("token");
        int answered = 0;
        HttpResponse<String> answer = call(noisy, "POST machine/receipt", "{}");
        for (; answer.statusCode() == 400 && answered < 1000; answered++) {
            answer = call(noisy, "POST machine/receipt", "{}");
        }

        assertThat(answered).as("a new minute may have begun").isBetween(240, 480);
        assertThat(error(429, answer)).endsWith("Try again in a minute.");
        assertThat(answer.headers().firstValue("Retry-After")).contains("60");
        json(400, call(enrol("quiet").text("token"), "POST machine/receipt", "{}"));
    }

    private static List<String> callsInTheManual() throws IOException {
        return Pattern.compile("(?m)^\\| `((?:GET|POST|DELETE) \\S+)`")
                .matcher(Files.readString(Path.of("../docs/console-api.md")))
                .results()
                .map(match -> match.group(1).replace("ID", "1"))
                .toList();
    }

    private static String error(int status, HttpResponse<String> response) throws IOException {
        return json(status, response).text("error");
    }
}
