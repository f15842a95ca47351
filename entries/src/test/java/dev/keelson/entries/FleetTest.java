package dev.keelson.entries;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.keelson.json.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.logging.Logger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(60)
class FleetTest {
    /** A membership as format 1 keeps it. Never change it: add another. */
    private static final String SAMPLE = "{\"format\":1,\"console\":\"%s\",\"token\":\"kmachine_1\"}";

    /** A removal as format 1 keeps it. Never change it: add another. */
    private static final String REMOVAL_SAMPLE = "{\"format\":1,\"console\":\"%s\"}";

    private static final String REVOKED = "401{\"error\":\"It was revoked.\",\"removed\":true}";

    /** Each is a status and a body. With none left, the console has nothing to say. */
    private final Queue<String> answers = new ConcurrentLinkedQueue<>();

    private final BlockingQueue<String> calls = new LinkedBlockingQueue<>();
    private final BlockingQueue<String> logged = new LinkedBlockingQueue<>();
    private final Logger log = Logger.getLogger("dev.keelson.entries");
    private final ExecutorService handlers = Executors.newCachedThreadPool();

    /** A poll under the token "held" is answered only once this opens, and is then refused. */
    private final CompletableFuture<Void> revocation = new CompletableFuture<>();

    private HttpServer server;
    private URI console;

    @TempDir
    Path data;

    @BeforeEach
    void serve() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/api/v1/machine/", this::answer);
        server.setExecutor(handlers);
        server.start();
        log.setFilter(record -> !logged.add(record.getMessage()));
        console = URI.create("http://127.0.0.1:" + server.getAddress().getPort() + "/");
    }

    @AfterEach
    void stop() throws InterruptedException {
        revokeAndAwaitThePollersEnd(pollers());
        server.stop(0);
        handlers.shutdown();
        log.setFilter(null);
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
            answers.add(REVOKED);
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

    @Test
    void aRemovedMachineSaysSoOnceAndCallsNoMoreEvenAfterARestart() throws Exception {
        try (Fleet fleet = openHeld()) {
            revokeAndAwaitThePollersEnd(pollers());

            assertThat(fleet.console()).isEmpty();
            assertThat(fleet.removedBy()).contains(console);
        }
        assertThat(membership()).doesNotExist();
        assertThat(data.resolve("removed.json")).hasContent(REMOVAL_SAMPLE.formatted(console));
        try (Fleet fleet = open()) {
            assertThat(fleet.console()).isEmpty();
            assertThat(fleet.removedBy()).contains(console);
            fleet.leave();
            assertThat(fleet.removedBy()).isEmpty();
        }
        assertThat(data.resolve("removed.json")).doesNotExist();
        assertThat(calls).isEmpty();
        assertThat(logged).containsExactly("The console at " + console + " has removed this machine.");
    }

    @Test
    void aRemovedMachineCanJoinAgain() throws IOException {
        Files.writeString(data.resolve("removed.json"), REMOVAL_SAMPLE.formatted(console));
        try (Fleet fleet = open()) {
            answers.add("201{\"token\":\"kmachine_1\"}");
            fleet.join(console, "kenrol_1", "web");

            assertThat(fleet.console()).contains(console);
            assertThat(fleet.removedBy()).isEmpty();
        }
    }

    @Test
    void neitherAProxysRefusalNorAConsoleOnAnotherDatabaseEndsTheMembership() throws Exception {
        Files.writeString(membership(), SAMPLE.formatted(console));
        answers.add("401<html>Log in.</html>");
        answers.add("401{\"error\":\"The console does not know that token.\"}");

        try (Fleet fleet = open()) {
            for (int polls = 0; polls < 3; polls++) {
                assertThat(calls.take()).startsWith("poll ");
            }
            assertThat(fleet.console()).contains(console);
        }
        assertThat(membership()).exists();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void theRefusalOfAPollFromBeforeAJoinOrALeaveIsNoRemoval(boolean joins) throws Exception {
        try (Fleet fleet = openHeld()) {
            List<Thread> earlier = pollers();
            if (joins) {
                answers.add("201{\"token\":\"kmachine_1\"}");
                fleet.join(console, "kenrol_1", "web");
            } else {
                fleet.leave();
            }
            revokeAndAwaitThePollersEnd(earlier);

            assertThat(fleet.console().isPresent()).isEqualTo(joins);
            assertThat(Files.exists(membership())).isEqualTo(joins);
            assertThat(fleet.removedBy()).isEmpty();
            assertThat(logged).isEmpty();
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "\u0645\u06cc\u200c\u0631\u0648\u0645", // Persian, with a non-joiner
                "\u0dc1\u0dca\u200d\u0dbb\u0dd3", // Sinhala, with a joiner
                "\u845b\udb40\udd00", // An ideograph with a variation selector
                "\ud83c\udff3\ufe0f\u200d\ud83c\udf08", // An emoji sequence
                "\ud83c\udff4\udb40\udc67\udb40\udc62\udb40\udc73\udb40\udc63\udb40\udc74\udb40\udc7f", // The flag of
                // Scotland
                "db \ud83e\udeff", // A code point that is not assigned
            })
    void aNameInAnyScriptReachesTheConsoleUnchanged(String name) throws Exception {
        try (Fleet fleet = open()) {
            answers.add("201{\"token\":\"kmachine_1\"}");
            fleet.join(console, "kenrol_1", name);
        }
        String body = calls.take().replace("enrol Bearer kenrol_1 ", "");
        assertThat(Json.parse(body.getBytes(UTF_8)).text("name")).isEqualTo(name);
    }

    /** A member whose first poll the console is holding. */
    private Fleet openHeld() throws IOException, InterruptedException {
        Files.writeString(membership(), SAMPLE.formatted(console).replace("kmachine_1", "held"));
        Fleet fleet = open();
        awaitCall("poll Bearer held ");
        return fleet;
    }

    private void revokeAndAwaitThePollersEnd(List<Thread> pollers) throws InterruptedException {
        revocation.complete(null);
        for (Thread poller : pollers) {
            poller.join();
        }
    }

    private static List<Thread> pollers() {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().equals("fleet"))
                .toList();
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
        boolean held = exchange.getRequestURI().getPath().endsWith("/poll")
                && "Bearer held".equals(exchange.getRequestHeaders().getFirst("Authorization"));
        String answer = held ? REVOKED : Optional.ofNullable(answers.poll()).orElse("204");
        calls.add(String.join(
                " ",
                exchange.getRequestURI().getPath().replaceFirst(".*/", ""),
                exchange.getRequestHeaders().getFirst("Authorization"),
                new String(exchange.getRequestBody().readAllBytes(), UTF_8)));
        if (held) {
            revocation.join();
            exchange.getResponseHeaders().add("WWW-Authenticate", "Bearer");
        }
        byte[] body = answer.substring(3).getBytes(UTF_8);
        exchange.sendResponseHeaders(Integer.parseInt(answer.substring(0, 3)), body.length == 0 ? -1 : body.length);
        try (exchange) {
            if (body.length > 0) {
                exchange.getResponseBody().write(body);
            }
        }
    }
}
