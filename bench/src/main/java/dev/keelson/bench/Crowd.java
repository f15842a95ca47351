package dev.keelson.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keelson.json.Json;
import java.io.IOException;
import java.net.CookieManager;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/** A real console on SQLite, and 10,000 simulated machines that each hold a poll on a connection of their own. */
final class Crowd {
    private static final int MACHINES = 10_000;
    private static final int REQUESTS = 500;

    private final HttpClient client = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .cookieHandler(new CookieManager())
            .build();

    /** When each request reached its machine. */
    private final BlockingQueue<Long> arrivals = new LinkedBlockingQueue<>();

    private final CompletableFuture<IOException> failure = new CompletableFuture<>();
    private final Account host;
    private final String link;
    private final String script;

    Crowd(Path lab) throws IOException {
        host = Account.in(lab);
        link = host.run("""
                keelson init notes >/dev/null
                printf '#!/bin/sh\\necho notes 2.0.0\\n' >notes && chmod +x notes
                keelson release 2.0.0 --artifact any=notes >/dev/null
                setsid keelson console --port 0 >log 2>&1 &
                echo $! >pid
                until grep -s -o 'http.*/join/.*' log; do kill -0 $!; sleep 0.1; done
                """);
        script = host.run("keelson console token bench");
    }

    void measure() throws IOException, InterruptedException {
        String enrolment = host.run("keelson console token --enrolment bench");
        List<String> ids = new ArrayList<>();
        for (int i = 0; i < MACHINES; i++) {
            Json machine = call(enrolment, "machine/enrol", status("1.0.0").put("name", "machine-" + i));
            String token = machine.text("token");
            ids.add(machine.text("id"));
            Thread.startVirtualThread(() -> live(token));
        }
        Thread.sleep(Duration.ofSeconds(30)); // By then every poll has run out and been renewed.
        send(form(URI.create(link), "name=ops&password=a+long+password"));

        double[] pages = new double[100];
        for (int i = 0; i < pages.length; i++) {
            pages[i] = fleetPage();
            Thread.sleep(100);
        }
        double[] deliveries = new double[REQUESTS];
        for (int i = 0; i < REQUESTS; i++) {
            long start = System.nanoTime();
            call(script, "machines/" + ids.get(i) + "/upgrade", new Json().put("version", "2.0.0"));
            deliveries[i] = (nextArrival() - start) / 1e6;
            Thread.sleep(i % 100); // Or each would be asked at the same point of the console's round.
        }
        Table.limit("Request delivered, median", Table.median(deliveries), "ms", 1000);
        Table.limit("Request delivered, 99th percentile", percentile99(deliveries), "ms", 1000);
        Table.limit("Fleet page, median", Table.median(pages), "ms", 200);
        Table.limit("Fleet page, 99th percentile", percentile99(pages), "ms", 200);
        rollOut();
        String peak = host.run("grep VmHWM /proc/$(cat pid)/status");
        Table.limit(
                "Console's peak memory, 10,000 machines",
                Long.parseLong(peak.replaceAll("\\D", "")) * 1024 / 1e6,
                "MB",
                1000);
        if (failure.isDone()) {
            throw new IOException("a machine failed: " + failure.join()
                    + Files.readString(host.home().resolve("log")));
        }
    }

    private void rollOut() throws IOException, InterruptedException {
        long start = System.nanoTime();
        call(
                script,
                "rollouts",
                new Json().put("version", "2.0.0").put("firstWave", 500).put("soakSeconds", 0));
        long last = start;
        for (int i = REQUESTS; i < MACHINES; i++) {
            last = nextArrival();
        }
        System.out.printf("%-44s %.1f s%n", "Rollout to the other 9,500, in waves of 500", (last - start) / 1e9);
    }

    /** Upgrades at once, whenever it is asked. */
    private void live(String token) {
        String version = "1.0.0";
        try {
            while (true) {
                Json request = call(token, "machine/poll", status(version));
                if (request.has("id")) {
                    arrivals.add(System.nanoTime());
                    version = request.text("version");
                    call(
                            token,
                            "machine/receipt",
                            new Json()
                                    .put("operationId", request.text("id"))
                                    .put("exitCode", 0)
                                    .put("line", "Upgraded."));
                }
            }
        } catch (IOException e) {
            failure.complete(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private double fleetPage() throws IOException, InterruptedException {
        long start = System.nanoTime();
        String page = send(HttpRequest.newBuilder(URI.create(link).resolve("/")));
        if (!page.matches("(?s).*>10,000</strong>\\s*<span[^>]*>Running.*")) {
            throw new IOException("the page does not show 10,000 running machines");
        }
        return (System.nanoTime() - start) / 1e6;
    }

    private long nextArrival() throws IOException, InterruptedException {
        Long at = arrivals.poll(2, TimeUnit.MINUTES);
        if (at == null) {
            throw new IOException("a request did not arrive", failure.getNow(null));
        }
        return at;
    }

    private Json call(String token, String path, Json body) throws IOException, InterruptedException {
        String answer = send(HttpRequest.newBuilder(URI.create(link).resolve("/api/v1/" + path))
                .header("Authorization", "Bearer " + token)
                .POST(BodyPublishers.ofByteArray(body.bytes())));
        return answer.isEmpty() ? new Json() : Json.parse(answer.getBytes(UTF_8));
    }

    private String send(HttpRequest.Builder request) throws IOException, InterruptedException {
        HttpResponse<String> answer = client.send(request.build(), BodyHandlers.ofString());
        if (answer.statusCode() >= 400) {
            throw new IOException(answer + ": " + answer.body());
        }
        return answer.body();
    }

    private static HttpRequest.Builder form(URI address, String fields) {
        return HttpRequest.newBuilder(address)
                .header("Content-Type", "application/x-www-form-urlencoded")
                .POST(BodyPublishers.ofString(fields));
    }

    private static Json status(String version) {
        return new Json().put("version", version).put("platform", "linux-x64");
    }

    private static double percentile99(double[] samples) {
        return Arrays.stream(samples).sorted().toArray()[Math.ceilDiv(samples.length * 99, 100) - 1];
    }
}
