package dev.keelson.installer;

import static dev.keelson.installer.Computer.STATE;
import static dev.keelson.installer.Scenario.OLD;
import static org.assertj.core.api.Assertions.assertThat;

import dev.keelson.fakedisk.Hook;
import dev.keelson.installer.fake.FakeFleet;
import dev.keelson.json.Json;
import dev.keelson.net.ConsoleLink;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** What a machine tells its console, and what it takes from it. */
@Timeout(60)
class AgentTest {
    private Computer computer;

    @BeforeEach
    void install() throws IOException {
        computer = Scenario.invited(Scenario.inUnit());
    }

    @Test
    void aMachineEnrolsWithItsPinAndItsChannel() throws IOException {
        computer.site.point("beta", OLD);
        computer.run("--channel", "beta");
        computer.run("pin");

        assertThat(choicesIn(join("mine"))).isEqualTo("pinned=true channel=beta");
    }

    /** The console never answers, so each poll but the first is one that the agent has begun for its news. */
    @Test
    void aHeldPollIsGivenUpToTellOfAPinOrAnotherChannel() throws IOException {
        join("mine");
        computer.site.point("beta", OLD);
        Queue<String> commands = new ArrayDeque<>(List.of("pin", "unpin", "--channel=beta"));
        List<String> told = new ArrayList<>();
        Semaphore arrived = new Semaphore(0);
        Semaphore held = new Semaphore(0);

        computer.runAgent(
                (_, _, status) -> {
                    told.add(choicesIn(status));
                    if (!commands.isEmpty()) {
                        arrived.release();
                        held.acquireUninterruptibly();
                    }
                    throw removal();
                },
                poll -> {
                    if (commands.isEmpty()) {
                        poll.run();
                        return;
                    }
                    Thread.startVirtualThread(poll);
                    arrived.acquireUninterruptibly();
                    runUnchecked(commands.remove());
                },
                Hook.NONE);
        held.release(told.size());

        assertThat(told)
                .containsExactly(
                        "pinned=false channel=stable",
                        "pinned=true channel=stable",
                        "pinned=false channel=stable",
                        "pinned=false channel=beta");
    }

    @Test
    void aDamagedPinStillCountsAndAChannelThatIsNotOnRecordIsLeftOut() throws IOException {
        join("mine");
        computer.write(STATE.resolve("pin.json"), "{", 0600);
        computer.write(STATE.resolve("settings.json"), "{", 0644);
        List<String> told = new ArrayList<>();

        computer.runAgent(
                (_, _, status) -> {
                    told.add(choicesIn(status));
                    throw removal();
                },
                Runnable::run,
                Hook.NONE);

        assertThat(told).containsExactly("pinned=true channel=null");
    }

    /** Gives what the console was told. */
    private Json join(String name) throws IOException {
        assertThat(computer.run("join", FakeFleet.ADDRESS, "--name", name).exitCode())
                .isZero();
        return computer.fleet.members.values().iterator().next();
    }

    private void runUnchecked(String word) {
        try {
            computer.run(word);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The answer that ends an agent. */
    private static ConsoleLink.Refused removal() {
        return new ConsoleLink.Refused(401, Optional.of("It was removed."));
    }

    private static String choicesIn(Json status) throws IOException {
        return "pinned=" + (status.has("pinned") ? status.flag("pinned") : null) + " channel="
                + status.textOrNull("channel");
    }
}
