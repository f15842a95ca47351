package dev.keelson.os;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.keelson.os.Processes.Signal;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(30)
class ProcessesTest {
    private static final Duration LONG = Duration.ofSeconds(20);

    private final Processes processes = processes();

    @TempDir
    Path root;

    Processes processes() {
        return Processes.local();
    }

    @AfterEach
    void endWhatThisTestStarted() throws IOException {
        for (LiveProcess process : started()) {
            processes.signal(process.id(), Signal.KILL);
        }
    }

    @Test
    void aCommandGivesItsCodeAndBothStreamsAndGetsNoInput() throws IOException {
        assertThat(processes.run(shell("cat; echo out; echo err >&2; exit 7"), LONG))
                .isEqualTo(new Exit.Finished(7, "out\n", "err\n"));
    }

    @Test
    void argumentsStayTextAndNothingIsInherited() throws IOException {
        assertThat(processes.run(command("printf", "%s|", "$HOME *", "", "a;b"), LONG))
                .isEqualTo(new Exit.Finished(0, "$HOME *||a;b|", ""));
        Exit.Finished env = (Exit.Finished) processes.run(command("env"), LONG);
        assertThat(env.output().lines()).containsExactlyInAnyOrder("PATH=/usr/bin:/bin", "TEST_ROOT=" + root);
    }

    @Test
    void aProgramThatCannotStartIsAnErrorAndNotAnExitCode() throws IOException {
        Path orphan = root.resolve("orphan");
        Disk.local().create(orphan, 0755).close();
        Files.writeString(orphan, "#!/no/such/interpreter\n");

        assertThatThrownBy(() -> processes.run(command("no-such-program"), LONG))
                .hasMessageContaining("cannot run no-such-program");
        assertThatThrownBy(() -> processes.run(command(orphan.toString()), LONG))
                .hasMessageContaining(orphan.toString());
    }

    @Test
    void theDeadlineEndsDescendantsTooEvenInAnotherSession() throws IOException {
        Command stubborn = shell("trap '' TERM; (sleep 60 &); setsid sleep 60 & : >forked; wait");

        assertThat(processes.run(stubborn, Duration.ofSeconds(1))).isEqualTo(new Exit.TimedOut());
        assertThat(root.resolve("forked")).exists();
        assertThat(started()).isEmpty();
    }

    @Test
    void aFloodIsEndedButOutputAtTheLimitIsKept() throws IOException {
        assertThat(processes.run(shell("yes >&2"), LONG)).isEqualTo(new Exit.Flooded());
        assertThat(started()).isEmpty();

        Exit full = processes.run(shell("yes | head -c " + Processes.OUTPUT_LIMIT), LONG);
        assertThat(((Exit.Finished) full).output()).hasSize(Processes.OUTPUT_LIMIT);
    }

    @Test
    void aChildLeftHoldingTheOutputNeitherDelaysTheReturnNorIsHarmed() throws IOException {
        Command starter = shell("(until [ -e go ]; do sleep 0.01; done; echo late && : >survived) & echo started");

        assertThat(processes.run(starter, LONG)).isEqualTo(new Exit.Finished(0, "started\n", ""));
        Files.createFile(root.resolve("go"));
        eventually(() -> Files.exists(root.resolve("survived")));
    }

    @Test
    void aDetachedProcessLeadsItsOwnSessionAndShowsHowItWasStarted() throws IOException {
        LiveProcess process = detach(command("sleep", "60"));

        assertThat(process.session()).isEqualTo(process.id().pid());
        assertThat(process.arguments()).containsExactly("60");
        assertThat(processes.directoryOf(process.id())).contains(root.toRealPath());
        assertThat(processes.environmentOf(process.id())).contains(command().environment());
        assertThat(Disk.local().stat(root.resolve("log")).orElseThrow().mode()).isEqualTo(Disk.PRIVATE_FILE);
    }

    @Test
    void aDetachedProcessAppendsBothStreamsToItsLog() throws IOException {
        Path log = Files.writeString(root.resolve("log"), "earlier\n");

        processes.detach(shell("echo out; echo err >&2"), log);

        eventually(() -> Files.readString(log).equals("earlier\nout\nerr\n"));
    }

    @Test
    void aZombieHasExited() throws IOException {
        long parent = detach(shell("sleep 60 & exec sleep 61")).id().pid();
        eventually(() -> started().stream()
                        .filter(it -> it.executable().endsWith("sleep"))
                        .count()
                == 2);
        ProcessId child = started().stream()
                .filter(it -> it.parent() == parent)
                .findAny()
                .orElseThrow()
                .id();

        processes.signal(child, Signal.TERMINATE);

        eventually(() -> !processes.isAlive(child));
        assertThat(Path.of("/proc/" + child.pid() + "/status")).content().contains("zombie");
        assertThat(processes.find(child.pid())).isEmpty();
    }

    @Test
    void aProcessThatTookOverAPidIsNotSignalled() throws Exception {
        Process heir = new ProcessBuilder("cat").start();
        try {
            ProcessId earlier = new ProcessId(heir.pid(), processes.self().id().start());

            processes.signal(earlier, Signal.KILL);

            assertThat(processes.isAlive(earlier)).isFalse();
        } finally {
            heir.getOutputStream().close();
        }
        assertThat(heir.waitFor()).isZero();
    }

    @Test
    void anExecutableIsKnownAfterItIsDeletedWhateverItsName() throws IOException {
        Path copy = Files.copy(Path.of("/bin/sh"), root.toRealPath().resolve("a) Z (b"));
        LiveProcess before = detach(command(copy.toString(), "-c", "sleep 60; :"));

        Files.delete(copy);

        assertThat(before.executable()).isEqualTo(copy);
        assertThat(processes.find(before.id().pid())).contains(before);
    }

    @Test
    void aListeningSocketBelongsOnlyToTheProcessThatHoldsIt() throws IOException {
        Set<ProcessId> us = Set.of(processes.self().id());
        Set<ProcessId> other = Set.of(detach(command("sleep", "60")).id());
        int port;
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = socket.getLocalPort();
            assertThat(processes.listensOn(port, us)).contains(true);
            assertThat(processes.listensOn(port, other)).contains(false);
        }
        assertThat(processes.listensOn(port, us)).contains(false);
    }

    private Command command(String... words) {
        return new Command(List.of(words), root, Map.of("PATH", "/usr/bin:/bin", "TEST_ROOT", root.toString()));
    }

    private Command shell(String script) {
        return command("sh", "-c", script);
    }

    private LiveProcess detach(Command command) throws IOException {
        return processes.find(processes.detach(command, root.resolve("log"))).orElseThrow();
    }

    private List<LiveProcess> started() throws IOException {
        List<LiveProcess> started = new ArrayList<>();
        for (LiveProcess process : processes.list()) {
            Map<String, String> environment =
                    processes.environmentOf(process.id()).orElse(Map.of());
            if (root.toString().equals(environment.get("TEST_ROOT"))) {
                started.add(process);
            }
        }
        return started;
    }

    private static void eventually(Clock.Condition condition) throws IOException {
        assertThat(Clock.system().await(LONG, condition)).isTrue();
    }
}
