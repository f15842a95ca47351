package dev.keelson.e2e.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keelson.e2e.harness.Programs;
import dev.keelson.e2e.harness.Sandbox;
import dev.keelson.json.Json;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** A client of the machines' API as b45f7ad documents it. It starts on 1.0.0, and acts only when a test tells it to. */
final class SimulatedMachine {
    private final ConsoleHost host;
    private final boolean running;
    private final Json enrolled;
    private String version = "1.0.0";
    private Optional<Json> request = Optional.empty();
    private Optional<CompletableFuture<HttpResponse<String>>> poll = Optional.empty();
    private long calledAt;

    SimulatedMachine(ConsoleHost host, String enrolmentToken, String name, boolean running) throws IOException {
        this.host = host;
        this.running = running;
        String body = status().put("name", name).toString();
        enrolled = ConsoleHost.accepted(
                host.callAs(enrolmentToken, "POST", "machine/enrol", body).join());
    }

    String id() throws IOException {
        return enrolled.text("id");
    }

    /** Whether it has a request that it has yet to report. */
    boolean isUpgrading() {
        return request.isPresent();
    }

    /** Once its poll has ended, takes any request that came and polls again. */
    void keepPolling() throws IOException {
        if (poll.isPresent()) {
            if (!poll.get().isDone()) {
                return;
            }
            if (!poll.get().isCompletedExceptionally() && poll.get().join().statusCode() == 200) {
                request = Optional.of(ConsoleHost.accepted(poll.get().join()));
            }
        }
        List<String> taken = request.isPresent() ? List.of(request.get().text("id")) : List.of();
        calledAt = System.currentTimeMillis();
        poll = Optional.of(call("poll", status().put("taken", taken)));
    }

    /** Whether the console has stored its latest poll. */
    boolean isHeard() throws IOException {
        return Instant.parse(host.get("machines/" + id()).text("seenAt")).toEpochMilli() >= calledAt;
    }

    /** Ends its request. The poll that it was holding is dropped, as it is when a service restarts. */
    void report(int exitCode, String line) throws IOException {
        Sandbox.eventually("its poll has arrived", this::isHeard);
        Json ended = request.orElseThrow();
        Json receipt = new Json()
                .put("operationId", ended.text("id"))
                .put("exitCode", exitCode)
                .put("line", line);
        assertThat(call("receipt", receipt).join().statusCode()).isEqualTo(204);
        version = exitCode == 0 ? ended.text("version") : version;
        request = Optional.empty();
        poll = Optional.empty();
    }

    CompletableFuture<HttpResponse<String>> call(String verb, Json body) throws IOException {
        return host.callAs(enrolled.text("token"), "POST", "machine/" + verb, body.toString());
    }

    Json status() {
        return new Json()
                .put("version", version)
                .put("platform", Programs.PLATFORM)
                .put("running", running);
    }
}
