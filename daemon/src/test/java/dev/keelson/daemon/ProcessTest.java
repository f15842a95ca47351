package dev.keelson.daemon;

import static dev.keelson.daemon.Line.PING;
import static dev.keelson.daemon.Line.PONG;
import static org.assertj.core.api.Assertions.assertThat;

import dev.keelson.os.Clock;
import dev.keelson.os.Processes;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class ProcessTest {
    @RegisterExtension
    final Children children = new Children();

    @TempDir
    Path directory;

    @Test
    void twoTermsAndAStrayThreadStillGiveTheWholeTeardownInOrderAndZero() throws Exception {
        Process daemon = serve(Map.of());
        try (Line client = new Line(Sample.home(directory))) {
            assertThat(client.send(PING).next()).isEqualTo(PONG);
            signal("TERM", daemon);
            assertThat(daemon.inputReader().readLine()).isEqualTo("saving socket=false gate=true");
            assertThat(client.next()).isNull();
        }
        signal("TERM", daemon);
        assertThat(daemon.waitFor(200, TimeUnit.MILLISECONDS)).isFalse();
        daemon.getOutputStream().close();

        assertThat(daemon.inputReader().lines())
                .containsExactly("sample: shut down: signal", "closed socket=false gate=false");
        assertThat(daemon.waitFor()).isZero();
    }

    @Test
    void aBoundDaemonShutsDownAfterItsProcessAndItsWatchdogEndsToo() throws Exception {
        Process bound = children.run("cat");
        Process daemon = serve(boundTo(bound.pid()));
        long watchdog = daemon.children().findFirst().orElseThrow().pid();
        daemon.getOutputStream().close();
        bound.destroy();

        assertThat(daemon.inputReader().lines()).contains("sample: shut down: pid gone");
        assertThat(daemon.waitFor()).isZero();
        assertThat(Clock.system()
                        .await(
                                Duration.ofSeconds(20),
                                () -> Processes.local().find(watchdog).isEmpty()))
                .isTrue();
    }

    @Test
    void aFrozenDaemonIsKilledOnceItsProcessIsEvenAZombie() throws Exception {
        Process neverReaps = children.run("sh", "-c", "sleep 60 & echo $!; exec sleep 60");
        long bound = Long.parseLong(neverReaps.inputReader().readLine());
        Process daemon = serve(boundTo(bound));
        signal("STOP", daemon);
        assertThat(daemon.waitFor(1, TimeUnit.SECONDS)).isFalse();

        ProcessHandle.of(bound).orElseThrow().destroyForcibly();
        assertThat(daemon.waitFor(20, TimeUnit.SECONDS)).isTrue();
        assertThat(daemon.exitValue()).isEqualTo(128 + 9);
    }

    @Test
    void anEmptyBindPidCrashesTheBootWithOneLine() throws Exception {
        Process daemon = children.java(Sample.class, boundTo(""), directory.toString());
        assertThat(daemon.inputReader().lines())
                .containsExactly(
                        "the daemon crashed: SAMPLE_DAEMON_BIND_PID must be a pid, not \"\"",
                        "closed socket=false gate=false");
        assertThat(daemon.waitFor()).isOne();
    }

    @Test
    void aDaemonThatFindsTheGateHeldExitsZero() throws Exception {
        try (Running _ = new Running(Sample.spec(Sample.home(directory)))) {
            Process second = children.java(Sample.class, Map.of(), directory.toString());
            assertThat(second.inputReader().lines()).endsWith("closed socket=true gate=true");
            assertThat(second.waitFor()).isZero();
        }
    }

    private Process serve(Map<String, String> environment) throws IOException {
        Process daemon = children.java(Sample.class, environment, directory.toString());
        assertThat(daemon.inputReader().readLine()).isEqualTo("ready");
        return daemon;
    }

    private static Map<String, String> boundTo(Object pid) {
        return Map.of("SAMPLE_DAEMON_BIND_PID", pid.toString());
    }

    private void signal(String name, Process process) throws Exception {
        assertThat(children.run("sh", "-c", "kill -" + name + " " + process.pid())
                        .waitFor())
                .isZero();
    }
}
