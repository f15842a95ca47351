package dev.keelson.e2e.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.keelson.json.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

/** Machines that are only calls to the console's API, for what real ones would make slow or impossible. */
final class Simulation implements AutoCloseable {
    private final HttpClient client =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();
    private final CountDownLatch mayReport = new CountDownLatch(1);
    private final String console;

    Simulation(String console) {
        this.console = console;
    }

    /** Enrols a machine that never calls again, and gives its token. */
    String enrol(String enrolmentToken, String name, String platform, String version) throws IOException {
        return call("enrol", enrolmentToken, status(platform, version).put("name", name))
                .orElseThrow()
                .text("token");
    }

    /** Enrols a machine that keeps calling, and takes every request. None ends before {@link #letThemReport}. */
    void keepAlive(String enrolmentToken, String name, String platform, String version) throws IOException {
        String token = enrol(enrolmentToken, name, platform, version);
        threads.execute(() -> {
            try {
                live(token, platform, version);
            } catch (IOException e) {
                if (!threads.isShutdown()) {
                    throw new UncheckedIOException(e);
                }
            }
        });
    }

    void letThemReport() {
        mayReport.countDown();
    }

    @Override
    public void close() {
        threads.shutdownNow();
        client.shutdownNow();
    }

    private void live(String token, String platform, String first) throws IOException {
        String version = first;
        while (!threads.isShutdown()) {
            Optional<Json> order = call("poll", token, status(platform, version));
            if (order.isPresent()) {
                String id = order.get().text("id");
                awaitLeave(token, status(platform, version).put("taken", List.of(id)));
                version = order.get().text("version");
                call(
                        "receipt",
                        token,
                        new Json().put("operationId", id).put("exitCode", 0).put("line", "Upgraded."));
            }
        }
    }

    /** Polls meanwhile, so that the machine has acknowledged its request and never falls silent. */
    private void awaitLeave(String token, Json status) throws IOException {
        try {
            while (mayReport.getCount() > 0) {
                var poll = client.sendAsync(request("poll", token, status), BodyHandlers.discarding());
                mayReport.await(20, TimeUnit.SECONDS);
                poll.cancel(true);
            }
        } catch (InterruptedException e) {
            throw new IOException(e);
        }
    }

    private static Json status(String platform, String version) {
        return new Json().put("version", version).put("platform", platform);
    }

    private Optional<Json> call(String name, String token, Json body) throws IOException {
        try {
            HttpResponse<byte[]> answer = client.send(request(name, token, body), BodyHandlers.ofByteArray());
            assertThat(answer.statusCode()).as(new String(answer.body(), UTF_8)).isBetween(200, 204);
            return answer.statusCode() == 204 ? Optional.empty() : Optional.of(Json.parse(answer.body()));
        } catch (InterruptedException e) {
            throw new IOException(e);
        }
    }

    private HttpRequest request(String name, String token, Json body) {
        return HttpRequest.newBuilder(URI.create(console + "/api/v1/machine/" + name))
                .header("Authorization", "Bearer " + token)
                .POST(HttpRequest.BodyPublishers.ofByteArray(body.bytes()))
                .build();
    }
}
