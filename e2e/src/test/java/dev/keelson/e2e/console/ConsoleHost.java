package dev.keelson.e2e.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.keelson.e2e.harness.Job;
import dev.keelson.e2e.harness.Programs;
import dev.keelson.e2e.harness.Publisher;
import dev.keelson.e2e.harness.Sandbox;
import dev.keelson.e2e.harness.Shell;
import dev.keelson.json.Json;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;

/** The account that runs a publisher's consoles, and a script that calls their API. */
final class ConsoleHost implements AutoCloseable {
    private static final String POSTGRES =
            Path.of("../console/src/test/sh/postgres.sh").toAbsolutePath().toString();

    private final HttpClient client =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final int port = Sandbox.freePort();
    private final Shell shell;
    private String token = "";
    private String postgresFolder = "";

    ConsoleHost(Sandbox sandbox, Publisher publisher) throws IOException {
        shell = sandbox.shell("host");
        use(Programs.SHIPPED);
        shell.run(
                        "cp \"$1/keelson.toml\" . && ln -s \"$1/site\" .",
                        publisher.shell().home().toString())
                .exits(0);
    }

    Shell shell() {
        return shell;
    }

    /** The port that machines and scripts call. */
    int port() {
        return port;
    }

    String address() {
        return "http://127.0.0.1:" + port;
    }

    /** From now on, {@code keelson} is this distribution's. */
    void use(Path distribution) {
        shell.export("PATH", distribution.resolve("bin") + ":/usr/sbin:/usr/bin:/bin");
    }

    /** Starts a PostgreSQL, which the consoles use in the place of SQLite. */
    void usePostgres() throws IOException {
        String itsPort = Integer.toString(Sandbox.freePort());
        postgresFolder =
                shell.run("\"$@\"", POSTGRES, "start", itsPort).exits(0).line();
        shell.export("KEELSON_DATABASE", "postgresql://keelson:p%40ss%2Fword@127.0.0.1:" + itsPort + "/postgres");
    }

    /** Starts a console on {@link #port}, and waits until it serves. */
    Job serve() throws IOException {
        return awaitServing(start(port));
    }

    Job start(int itsPort) throws IOException {
        return shell.start("exec keelson console --port " + itsPort);
    }

    static Job awaitServing(Job console) throws IOException {
        Sandbox.eventually(
                "the console serves", () -> console.outputSoFar().contains("Serving") || !console.isRunning());
        if (!console.isRunning()) {
            console.result().exits(0);
        }
        return console;
    }

    /** Makes the script's API token, which is called deploy, and gives an enrolment token. */
    String issueTokens() throws IOException {
        callWith(shell.run("keelson console token deploy").exits(0).line());
        return shell.run("keelson console token --enrolment office").exits(0).line();
    }

    void callWith(String apiToken) {
        token = apiToken;
    }

    Json get(String path) throws IOException {
        return accepted(call("GET", path, ""));
    }

    Json post(String path, String body) throws IOException {
        return accepted(call("POST", path, body));
    }

    /** As the script, whatever the answer. */
    HttpResponse<String> call(String method, String path, String body) {
        return callAs(token, method, path, body).join();
    }

    CompletableFuture<HttpResponse<String>> callAs(String bearer, String method, String path, String body) {
        return send(method, "/api/v1/" + path, body, "Authorization", "Bearer " + bearer);
    }

    /** The headers are names and values in turn. */
    CompletableFuture<HttpResponse<String>> send(String method, String path, String body, String... headers) {
        return client.sendAsync(
                HttpRequest.newBuilder(URI.create(address() + path))
                        .method(method, HttpRequest.BodyPublishers.ofString(body))
                        .headers(headers)
                        .timeout(Sandbox.PATIENCE)
                        .build(),
                HttpResponse.BodyHandlers.ofString());
    }

    static Json accepted(HttpResponse<String> answer) throws IOException {
        assertThat(answer.statusCode()).as("%s %s", answer, answer.body()).isBetween(200, 201);
        return Json.parse(answer.body().getBytes(UTF_8));
    }

    /** It must come before the sandbox closes. */
    @Override
    public void close() throws IOException {
        client.shutdownNow();
        if (!postgresFolder.isEmpty()) {
            shell.run("\"$@\"", POSTGRES, "stop", postgresFolder).exits(0);
        }
    }
}
