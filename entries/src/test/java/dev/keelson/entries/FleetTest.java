package dev.keelson.entries;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class FleetTest {
    /** A membership as format 1 keeps it. Never change it: add another. */
    private static final String SAMPLE = "{\"format\":1,\"console\":\"%s\",\"token\":\"kmachine_1\"}";

    /** Each is a status and a body. With none left, the console has nothing to say. */
    private final Queue<String> answers = new ConcurrentLinkedQueue<>();

    private final BlockingQueue<String> calls = new LinkedBlockingQueue<>();
    private HttpServer server;
    private URI console;

    @TempDir
    Path data;

    @BeforeEach
    void serve() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/api/v1/machine/", this::answer);
        server.start();
        console = URI.create("http://127.0.0.1:" + server.getAddress().getPort() + "/");
    }

    @AfterEach
    void stop() {
        server.stop(0);
    }

    @Test
    void itCallsOnlyBetweenJoiningAndLeavingAndKeepsOnlyItsOwnToken() throws Exception {
        try (Fleet fleet = open()) {
            assertThat(fleet.console()).isEmpty();
            answers.add("201{\"token\":\"kmachine_1\"}");
            fleet.join(console, " kenrol_1\r\n", "web");

            assertThat(calls.take())
                    .startsWith("enrol Bearer kenrol_1 {\"version\":\"1.0.0\",")
                    .endsWith("\"name\":\"web\"}");
            assertThat(calls.take()).startsWith("poll Bearer kmachine_1 ").endsWith("\"running\":true,\"taken\":[]}");
            assertThat(membership()).hasContent(SAMPLE.formatted(console));
            assertThat(Files.getPosixFilePermissions(membership()))
                    .isEqualTo(PosixFilePermissions.fromString("rw-------"));

            fleet.leave();
            assertThat(calls).contains("leave Bearer kmachine_1 {}");
        }
        try (Fleet fleet = open()) {
            assertThat(fleet.console()).isEmpty();
        }
    }

    @Test
    void aMemberOutlastsAnOutageAndRefusesARequestThatIsNoVersion() throws Exception {
        Files.writeString(membership(), SAMPLE.formatted(console));
        answers.add("502<html>");
        answers.add("200{\"id\":\"7\",\"version\":\"--allow-downgrade\",\"approver\":\"ops\"}");

        try (Fleet fleet = open()) {
            assertThat(fleet.console()).contains(console);
            assertThat(calls.take()).startsWith("poll ");
            assertThat(calls.take()).startsWith("poll ");
            assertThat(calls.take())
                    .startsWith("receipt ")
                    .contains("\"code\":\"invalid_request\"", "\"operationId\":\"7\"");
        }
    }

    @Test
    void aRefusalIsPassedOnAndATokenIsNotSentInTheClear() {
        try (Fleet fleet = open()) {
            answers.add("401{\"error\":\"It was revoked.\"}");
            assertThatIOException()
                    .isThrownBy(() -> fleet.join(console, "kenrol_1", "web"))
                    .withMessage("It was revoked.");
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> fleet.join(URI.create("ftp://127.0.0.1:1"), "kenrol_1", "web"));
            assertThatIllegalArgumentException().isThrownBy(() -> fleet.join(console, "a\nHeader: b", "web"));
        }
        assertThat(calls).hasSize(1);
        assertThat(membership()).doesNotExist();
    }

    @Test
    void aMembershipOfALaterFormatIsLeftAloneAndDoesNotStopTheService() throws IOException {
        Files.writeString(membership(), "{\"format\":2}");

        try (Fleet fleet = open()) {
            assertThat(fleet.console()).isEmpty();
        }
        assertThat(membership()).hasContent("{\"format\":2}");
    }

    @Test
    void eachCallTellsThePinAndTheChannelAsTheyAreThen(@TempDir Path state) throws Exception {
        Path settings = Files.writeString(state.resolve("settings.json"), "{\"format\":1,\"channel\":\"stable\"}");
        try (Fleet fleet = open(Optional.of(state))) {
            answers.add("201{\"token\":\"kmachine_1\"}");
            fleet.join(console, "kenrol_1", "web");
            assertThat(calls.take()).startsWith("enrol ").contains("\"pinned\":false,\"channel\":\"stable\"");

            Files.writeString(state.resolve("pin.json"), "{\"format\":1,\"version\":\"1.0.0\"}");
            Files.writeString(settings, "{\"format\":1,\"channel\":\"beta\"}");
            awaitCall("\"pinned\":true,\"channel\":\"beta\",\"taken\"");

            Files.delete(state.resolve("pin.json"));
            Files.writeString(settings, "{");
            awaitCall("\"pinned\":false,\"taken\"");
        }
    }

    private void awaitCall(String part) throws InterruptedException {
        String call;
        do {
            call = calls.take();
        } while (!call.contains(part));
    }

    private Fleet open() {
        return open(Optional.empty());
    }

    private Fleet open(Optional<Path> state) {
        return new Entries(new Bootstrap("notes", console, state, Map.of())).fleet(data, "1.0.0");
    }

    private Path membership() {
        return data.resolve("membership.json");
    }

    private void answer(HttpExchange exchange) throws IOException {
        String answer = Optional.ofNullable(answers.poll()).orElse("204");
        calls.add(String.join(
                " ",
                exchange.getRequestURI().getPath().replaceFirst(".*/", ""),
                exchange.getRequestHeaders().getFirst("Authorization"),
                new String(exchange.getRequestBody().readAllBytes(), UTF_8)));
        byte[] body = answer.substring(3).getBytes(UTF_8);
        exchange.sendResponseHeaders(Integer.parseInt(answer.substring(0, 3)), body.length == 0 ? -1 : body.length);
        try (exchange) {
            if (body.length > 0) {
                exchange.getResponseBody().write(body);
            }
        }
    }
}
