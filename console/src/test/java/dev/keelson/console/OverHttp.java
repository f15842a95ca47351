package dev.keelson.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.keelson.json.Json;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A console on loopback, whose site offers notes 2.3.0. */
@Timeout(60)
abstract class OverHttp {
    static final String STATUS = "\"version\":\"1.0.0\",\"platform\":\"linux-x64\"";

    final HttpClient client =
            HttpClient.newBuilder().proxy(HttpClient.Builder.NO_PROXY).build();
    Path site;
    Console console;
    String script;
    String enrolment;
    private Server server;

    @BeforeEach
    void serve(@TempDir Path folder) throws IOException {
        site = folder.resolve("site");
        PathUtils.copyDirectory(Path.of("../release/src/test/resources/samples/site"), site);
        console = Console.onSqlite("notes", folder.resolve("console.db"), true);
        server = console.serve(hosting(), "127.0.0.1", 0);
        script = console.issueApiToken("deploy", "admin");
        enrolment = console.issueEnrolmentToken("office", "");
    }

    Hosting hosting() {
        return new Hosting(site, URI.create("https://get.example.com/it's"), Optional.empty(), List.of(), Map.of());
    }

    @AfterEach
    void stop() {
        client.shutdownNow();
        server.close();
        console.close();
    }

    String address() {
        return "http://127.0.0.1:" + server.port();
    }

    HttpRequest.Builder to(String path) {
        return HttpRequest.newBuilder(URI.create(address() + path));
    }

    HttpResponse<String> send(HttpRequest.Builder request) {
        return client.sendAsync(request.build(), BodyHandlers.ofString()).join();
    }

    /** The call is a method and a path, as the manual writes it. */
    HttpResponse<String> call(String token, String call, String body) {
        String[] parts = call.split(" ", -1);
        return send(to("/api/v1/" + parts[1])
                .header("Authorization", "Bearer " + token)
                .method(parts[0], BodyPublishers.ofString(body)));
    }

    Json enrol(String name) throws IOException {
        String body = new Json()
                .put("name", name)
                .put("version", "1.0.0")
                .put("platform", "linux-x64")
                .toString();
        return json(201, call(enrolment, "POST machine/enrol", body));
    }

    static Json json(int status, HttpResponse<String> response) throws IOException {
        assertThat(response.statusCode()).as(response.body()).isEqualTo(status);
        return Json.parse(response.body().getBytes(UTF_8));
    }
}
