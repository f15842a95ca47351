package dev.keelson.installer;

import static dev.keelson.installer.Computer.STATE;
import static dev.keelson.installer.Scenario.OLD;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.keelson.fakedisk.Crash;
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
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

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
    void aNameInAnyScriptReachesTheConsoleUnchanged(String name) throws IOException {
        assertThat(Json.parse(join(name).bytes()).text("name")).isEqualTo(name);
    }

    @Test
    void aNameIsOneLineOfAHundredCodePointsThatReadsInItsOwnOrder() throws IOException {
        String emoji = Character.toString(0x1f680);
        assertThat(join(emoji.repeat(100)).text("name")).isEqualTo(emoji.repeat(100));

        for (String name : List.of(" ", emoji.repeat(101), "a\nb", "a\u001b[2J", "a\u2028b", "a\u202eb", "a\ud83d")) {
            assertThatThrownBy(() -> join(name)).hasMessage("--name needs one line of at most 100 characters");
        }
    }

    @ParameterizedTest
    @CsvSource({"0x1faff,true", "0x1f680,true", "0x200d,false", "0x1b,false", "0xe000,false"})
    void anApproverMayHoldAnUnassignedCodePointAndNoOtherThatIsNotText(int codePoint, boolean taken)
            throws IOException {
        join("mine");
        Queue<Json> requests = new ArrayDeque<>(List.of(
                new Json().put("id", "7").put("version", OLD).put("approver", "ops" + Character.toString(codePoint))));
        List<String> refusals = new ArrayList<>();

        computer.runAgent(
                (address, _, body) -> {
                    if (address.getPath().endsWith("/receipt")) {
                        refusals.add(body.text("code"));
                    }
                    return Optional.of(Optional.ofNullable(requests.poll()).orElseThrow(AgentTest::removal));
                },
                Runnable::run,
                (effect, step) -> {
                    // This computer cannot run the kept script, so the agent is ended as it begins the launch.
                    if (effect.path().startsWith(STATE.resolve("requests"))) {
                        throw new Crash(effect);
                    }
                    step.take();
                });

        assertThat(refusals).isEqualTo(taken ? List.of() : List.of("invalid_request"));
        assertThat(computer.disk.exists(STATE.resolve("agent/inbox.json"))).isEqualTo(taken);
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
        return new ConsoleLink.Refused(401, Optional.of("It was removed."), true);
    }

    private static String choicesIn(Json status) throws IOException {
        return "pinned=" + (status.has("pinned") ? status.flag("pinned") : null) + " channel="
                + status.textOrNull("channel");
    }
}
