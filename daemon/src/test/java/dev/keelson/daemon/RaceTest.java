package dev.keelson.daemon;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.keelson.daemon.rendezvous.Sockets;
import dev.keelson.os.Disk;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class RaceTest {
    @RegisterExtension
    final Children children = new Children();

    @TempDir
    Path directory;

    /** A JVM that stays warm. Each line of its input starts a daemon, or stops the one that it runs. */
    static final class Racer {
        public static void main(String[] arguments) throws IOException {
            Home home = Sample.home(Path.of(arguments[0]));
            BufferedReader orders = new BufferedReader(new InputStreamReader(System.in, UTF_8));
            System.out.println("set");
            while (orders.readLine() != null) {
                CompletableFuture<String> stop = new CompletableFuture<>();
                System.out.println(Daemon.run(DaemonSpec.serving(home, Surface.of(new Contract(1, 0)))
                        .unanchored()
                        .stoppedBy(stop)
                        .onReady(() -> {
                            System.out.println("serving");
                            stop.complete(orders.readLine());
                        })));
            }
        }

        private Racer() {}
    }

    @Test
    void exactlyOneOfEightServesInEachOfFourRounds() throws Exception {
        contest(8, 4);
    }

    @Test
    @Tag("rig")
    @Timeout(300)
    void exactlyOneOfThirtyTwoServesInEachOfTwentyRounds() throws Exception {
        contest(32, 20);
    }

    /** The rounds begin in turn with no gate, a killed winner's, a torn one, and a killed winner's again. */
    private void contest(int size, int rounds) throws Exception {
        Home home = Sample.home(directory);
        List<Process> racers = new ArrayList<>();
        for (int round = 0; round < rounds; round++) {
            fill(racers, size);
            Process winner = race(racers);
            assertThat(Files.readString(home.gate())).startsWith(winner.pid() + "\t");
            assertThat(Sockets.accepts(home.socket())).isTrue();

            if (round % 2 == 0) {
                winner.destroyForcibly().waitFor();
                racers.remove(winner);
                assertThat(List.of(home.gate(), home.socket())).allMatch(Files::exists);
            } else {
                nudge(winner);
                assertThat(winner.inputReader().readLine()).isEqualTo("shut down: requested");
                assertThat(Disk.local().list(home.directory())).containsExactly("sample.pid.lock");
            }
            if (round % 4 == 1) {
                Files.writeString(home.gate(), "torn");
            }
        }
    }

    private void fill(List<Process> racers, int size) throws IOException {
        int warm = racers.size();
        while (racers.size() < size) {
            racers.add(children.java(Racer.class, Map.of(), directory.toString()));
        }
        for (Process fresh : racers.subList(warm, racers.size())) {
            assertThat(fresh.inputReader().readLine()).isEqualTo("set");
        }
    }

    private static Process race(List<Process> racers) throws IOException {
        for (Process racer : racers) {
            nudge(racer);
        }
        List<String> said = new ArrayList<>();
        for (Process racer : racers) {
            said.add(racer.inputReader().readLine());
        }
        assertThat(said).containsOnlyOnce("serving");
        Process winner = racers.get(said.indexOf("serving"));
        assertThat(said).containsOnly("serving", "already running, as process " + winner.pid());
        return winner;
    }

    private static void nudge(Process racer) throws IOException {
        racer.getOutputStream().write('\n');
        racer.getOutputStream().flush();
    }
}
