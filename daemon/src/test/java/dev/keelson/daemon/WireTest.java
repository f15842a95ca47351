package dev.keelson.daemon;

import static dev.keelson.daemon.Line.HELLO;
import static dev.keelson.daemon.Line.PING;
import static dev.keelson.daemon.Line.PONG;
import static dev.keelson.daemon.Line.defect;
import static dev.keelson.daemon.Line.failure;
import static dev.keelson.daemon.Line.request;
import static dev.keelson.daemon.Line.success;
import static org.assertj.core.api.Assertions.assertThat;

import dev.keelson.daemon.wire.Link;
import dev.keelson.os.Clock;
import dev.keelson.os.ProcessId;
import dev.keelson.os.Processes;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WireTest {
    private Home home;
    private Running daemon;
    private Line client;

    @BeforeEach
    void serve(@TempDir Path directory) throws Exception {
        home = Sample.home(directory);
        daemon = new Running(Sample.spec(home));
        client = daemon.dial();
    }

    @AfterEach
    void stop() throws Exception {
        client.close();
        daemon.close();
    }

    @Test
    void helloIsFrozenToTheByte() throws IOException {
        assertThat(client.call(HELLO, null).replaceFirst("'startedAt':\\d{13},", "'startedAt':42,"))
                .isEqualTo(
                        "{'_tag':'Exit','requestId':0,'exit':{'_tag':'Success','value':{'stateRoot':'" + home
                                + "','surfaceVersion':'3.2','controlCoreVersion':'1.0','startedAt':42,'commit':'c','buildId':'b'}}}");
    }

    @Test
    void theVersionAndTheProcessHaveARouteOfTheirOwn() throws IOException {
        ProcessId self = Processes.local().self().id();
        assertThat(client.call("surface/control/about", null))
                .isEqualTo(
                        success(0, "{'version':'2.3.0','pid':%d,'startId':'%s'}".formatted(self.pid(), self.start())));
    }

    @ParameterizedTest
    @ValueSource(strings = {"7", "'7'", "18446744073709551616"})
    void anIdIsEchoedWithItsType(String id) throws IOException {
        assertThat(client.send(request(id, "pad", 1)).next()).isEqualTo(success(id, "'x'"));
    }

    @Test
    void unknownFieldsAndFramesAndBlankLinesAreIgnored() throws IOException {
        client.send("\r\n\n{'_tag':'Eof'}\r\n{'_tag':'Ack','requestId':9,'more':1}\n");
        assertThat(client.call("echo", "{'text':'é\\n','colour':1}"))
                .isEqualTo(success(0, "{'text':'é\\n','stars':null}"));
    }

    @Test
    void anUnknownRouteIsABareDefect() throws IOException {
        assertThat(client.call("nope", null))
                .isEqualTo(failure(0, "{'_tag':'Die','defect':'Unknown request tag: nope'}"));
    }

    @Test
    void onlyADeclaredErrorIsAFailure() throws IOException {
        assertThat(client.call("refuse", "'declared'"))
                .isEqualTo(failure(0, "{'_tag':'Fail','error':{'_tag':'Full','limit':7}}"));
        assertThat(client.call("refuse", "'undeclared'")).isEqualTo(defect(0, "1.1"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"boom", "interrupted"})
    void aHandlerThatThrowsCostsOnlyItsCall(String how) throws IOException {
        assertThat(client.call("refuse", "'" + how + "'")).isEqualTo(defect(0, how));
        assertThat(client.send(PING).next()).isEqualTo(PONG);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"null", "{}", "[]", "{'text':null}", "{'text':'a','stars':'1'}", "{'text':'a','stars':1.5}"})
    void aPayloadOfTheWrongShapeCostsOnlyItsCall(String payload) throws IOException {
        assertThat(client.call("echo", payload)).contains("'Die'", "not a valid Note");
        assertThat(client.send(PING).next()).isEqualTo(PONG);
    }

    @Test
    void pingsAndCallsAreAnsweredWhileHandlersBlock() throws IOException {
        for (int id = 1; id <= 5; id++) {
            assertThat(client.send(request(id, "sleep", 100_000)).send(PING).next())
                    .isEqualTo(PONG);
            client.send(request(-id, "sleep", 100_000));
            Clock.system().sleep(Duration.ofMillis(5));
            assertThat(client.call("pad", 1)).isEqualTo(success(0, "'x'"));
        }
        assertThat(client.send("{'_tag':'Interrupt','requestId':3}\n").next())
                .isEqualTo(failure(3, "{'_tag':'Interrupt'}"));
    }

    @Test
    void aStreamWaitsForEachAckAndLosesNothing() throws IOException {
        assertThat(client.call("count", 1000)).isEqualTo("{'_tag':'Chunk','requestId':0,'values':[1]}");
        assertThat(client.send(PING).next()).isEqualTo(PONG);

        List<String> values = new ArrayList<>(List.of("1"));
        while (values.size() < 1000) {
            String chunk = client.send("{'_tag':'Ack','requestId':0}\n").next();
            List<String> more = List.of(chunk.replaceAll(".*\\[|].*", "").split(",", -1));
            assertThat(more).hasSizeLessThanOrEqualTo(256);
            values.addAll(more);
        }
        assertThat(values)
                .isEqualTo(
                        IntStream.rangeClosed(1, 1000).mapToObj(String::valueOf).toList());
        assertThat(client.next()).isEqualTo(success(0, "null"));
    }

    @Test
    void anInterruptEndsAStreamAndNothingElse() throws IOException {
        client.call("count", Integer.MAX_VALUE);
        assertThat(client.send("{'_tag':'Interrupt','requestId':0}\n").next())
                .isEqualTo(failure(0, "{'_tag':'Interrupt'}"));
        assertThat(client.call("pad", 1)).isEqualTo(success(0, "'x'"));
    }

    @Test
    void aClientThatHalfClosesStillGetsItsAnswer() throws IOException {
        client.send(request(1, "sleep", 50)).channel.shutdownOutput();
        assertThat(client.next()).isEqualTo(success(1, "null"));
        assertThat(client.next()).isNull();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"hi\n", " \n", "[]\n", "{'_tag':'Request'}\n", "{'_tag':'Ping'} x\n", "{'_tag':'Pi", "\0\0\0\1\n"
            })
    void aMalformedOrHalfSentFrameCostsOnlyItsConnection(String text) throws IOException {
        try (Line bad = daemon.dial()) {
            bad.send(text).channel.shutdownOutput();
            assertThat(bad.next()).startsWith("{'_tag':'Defect'");
            assertThat(bad.next()).isNull();
        }
        assertThat(client.send(PING).next()).isEqualTo(PONG);
    }

    @Test
    void aFrameMayHaveSixteenMebibytesAndNoMore() throws IOException {
        try (Line big = daemon.dial()) {
            assertThat(big.send(" ".repeat(Link.FRAME_LIMIT + 1 - PING.length()) + PING)
                            .next())
                    .isEqualTo(PONG);
            assertThat(big.send(" ".repeat(Link.FRAME_LIMIT + 1)).next()).contains("'Defect'", "16 MiB");
            assertThat(big.next()).isNull();
        }
        assertThat(client.call("pad", Link.FRAME_LIMIT)).isEqualTo(defect(0, "a frame is over the limit of 16 MiB"));
        assertThat(client.send(PING).next()).isEqualTo(PONG);
    }

    @Test
    void anIdThatIsStillOpenCostsTheConnection() throws IOException {
        client.call("count", 1000);
        assertThat(client.call("pad", 1)).contains("'Defect'", "still open");
    }

    @Test
    void openRequestsAreBounded() throws IOException {
        client.send(IntStream.rangeClosed(1, 1025)
                .mapToObj(id -> request(id, "count", 1000))
                .collect(Collectors.joining()));
        String line = client.next();
        while (line.contains("Chunk")) {
            line = client.next();
        }
        assertThat(line).isEqualTo(defect(1025, "too many requests are open"));
    }

    @Test
    @Tag("rig")
    void aThousandClientsAreServedAtOnceAndConnectionsAreBounded() throws IOException {
        List<Line> crowd = new ArrayList<>();
        try {
            while (crowd.size() < Server.CONNECTION_LIMIT - 1) {
                crowd.add(daemon.dial());
            }
            try (Line extra = daemon.dial()) {
                assertThat(extra.next()).isNull();
            }
            for (Line each : crowd.subList(0, 1000)) {
                assertThat(each.call("pad", 1)).isEqualTo(success(0, "'x'"));
            }
        } finally {
            for (Line each : crowd) {
                each.close();
            }
        }
    }
}
