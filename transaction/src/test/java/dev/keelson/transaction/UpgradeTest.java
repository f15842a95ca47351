package dev.keelson.transaction;

import static dev.keelson.transaction.Machine.INTERRUPTED;
import static dev.keelson.transaction.Machine.JOURNAL;
import static dev.keelson.transaction.Machine.NEW;
import static dev.keelson.transaction.Machine.OLD;
import static dev.keelson.transaction.Machine.RECORDS;
import static dev.keelson.transaction.Machine.RUNNING;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.keelson.fakedisk.Crash;
import dev.keelson.fakedisk.Fault;
import dev.keelson.fakedisk.Hook;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class UpgradeTest {
    private static final Cause NO_ANSWER = new Cause("failed", "it does not answer");

    private Machine machine;

    @BeforeEach
    void install() throws IOException {
        machine = Machine.installed(true);
    }

    @Test
    void aRunningServiceIsStoppedSwitchedStartedAndReadBack() throws IOException {
        assertThat(machine.upgrade(NEW)).isEqualTo(new Result.Promoted(OLD, NEW, true));

        assertThat(machine.calls).containsExactly("stop a", "activate b", "start b", "readBack b");
        machine.assertSettledOn(NEW, true);
    }

    @Test
    void aStoppedServiceStaysStopped() throws IOException {
        machine.running.clear();

        assertThat(machine.upgrade(NEW)).isEqualTo(new Result.Promoted(OLD, NEW, false));
        assertThat(machine.calls).containsExactly("activate b", "readBack b");
    }

    @Test
    void eachIntentIsDurableBeforeItsEffect() throws IOException {
        Map<String, String> intents = Map.of(
                "stop a", "handing-over",
                "/bin/.notes.draft", "running-experiment",
                "readBack b", "readback",
                "stop b", "rollback-intent",
                "/home/state/transaction/.stable.draft", "promote-intent");
        List<String> seen = new ArrayList<>();
        Machine flawed = machine.copy();
        flawed.flawed.add(NEW);
        for (Machine watched : List.of(machine, flawed)) {
            watched.disk.hook((effect, step) -> {
                String intent = intents.get(effect.path().toString());
                for (int seed = 0; intent != null && seed < 30; seed++) {
                    Machine cut = watched.copy();
                    cut.cutPower(seed, false);
                    assertThat(cut.text(JOURNAL)).contains("\"phase\":\"" + intent + "\"");
                    seen.add(intent);
                }
                step.take();
            });
            watched.upgrade(NEW);
        }
        assertThat(seen).containsAll(intents.values());
    }

    @Test
    void aResultIsGivenAgainUntilItIsAcknowledged() throws IOException {
        machine.flawed.add(NEW);
        Result result = machine.upgrade(NEW);

        assertThat(result).isEqualTo(new Result.RolledBack(OLD, NEW, true, NO_ANSWER));
        assertThat(machine.settle()).contains(result);
        machine.acknowledge();
        assertThat(machine.settle()).isEmpty();
        assertThat(machine.disk.list(RECORDS)).containsExactly("stable");
    }

    @Test
    void aSettledMachineIsNotWrittenTo() throws IOException {
        Fault count = Fault.never();
        machine.disk.hook(count);

        machine.settle();
        machine.acknowledge();

        assertThat(count.effects()).isZero();
    }

    @Test
    void aCandidateThatHappensToBeRunningIsNotPromoted() throws IOException {
        crashAfter("readBack b");
        assertThat(machine.running).containsExactly(NEW);

        assertThat(machine.settle()).contains(new Result.RolledBack(OLD, NEW, true, INTERRUPTED));
        machine.assertSettledOn(OLD, true);
    }

    @Test
    void recoveryStartsTheServiceAsTheJournalSaysItRan() throws IOException {
        crashAfter("stop a");

        machine.settle();

        assertThat(machine.startedAs).isEqualTo(RUNNING);
        assertThat(machine.calls).as("a stop may be under way").containsSubsequence("stop a", "start a");
    }

    @Test
    void whoeverStartedTheCandidateAfterACrashGetsTheOldService() throws IOException {
        machine.running.clear();
        crashAfter("readBack b");
        machine.running.add(NEW);

        machine.settle();

        machine.assertSettledOn(OLD, true);
    }

    @Test
    void whenNeitherReleaseWorksTheJournalStaysForALaterRun() throws IOException {
        machine.flawed.addAll(List.of(OLD, NEW));

        assertThat(machine.upgrade(NEW)).isEqualTo(new Result.Unresolved(NO_ANSWER));
        machine.acknowledge();
        assertThat(machine.state()).isEqualTo(new State.Unsettled());
        assertThatThrownBy(() -> machine.upgrade(NEW)).hasMessage("only a stable state can be upgraded");

        machine.flawed.clear();
        assertThat(machine.settle()).contains(new Result.RolledBack(OLD, NEW, true, NO_ANSWER));
    }

    @Test
    void aDiskThatFillsDuringTheHandoverHasRoomForTheRollback() throws IOException {
        after("start b", () -> machine.disk.leaveFree(0));

        assertThat(machine.upgrade(NEW)).isInstanceOf(Result.RolledBack.class);
        machine.assertSettledOn(OLD, true);
    }

    @Test
    void aDiskThatTakesNothingMoreDoesNotKeepTheServiceDown() throws IOException {
        after("stop a", () -> machine.disk.hook(new Fault(Fault.Kind.ENOSPC, 0)));

        assertThat(machine.upgrade(NEW)).isInstanceOf(Result.Unresolved.class);
        assertThat(machine.running).containsExactly(OLD);
    }

    @Test
    void aLongComplaintDoesNotMakeTheJournalUnreadable() throws IOException {
        machine.flawed.add(NEW);
        machine.complaint = "\1".repeat(1 << 20);

        machine.upgrade(NEW);

        assertThat(machine.state()).isEqualTo(new State.Stable(OLD));
        assertThat(machine.settle()).containsInstanceOf(Result.RolledBack.class);
    }

    @Test
    void anAnswerTooLongToJournalIsRefusedBeforeAnythingStops() throws IOException {
        try (Transaction transaction = machine.open()) {
            Answer endless = new Answer(true, "detached", "7".repeat(1 << 20));
            assertThatThrownBy(() -> transaction.upgrade(NEW, endless, machine)).hasMessageContaining("too long");
        }
        assertThat(machine.calls).isEmpty();
        machine.assertSettledOn(OLD, true);
    }

    private void crashAfter(String call) {
        after(call, () -> machine.disk.hook(new Fault(Fault.Kind.CRASH_BEFORE, 0)));
        assertThatThrownBy(() -> machine.upgrade(NEW)).isInstanceOf(Crash.class);
        machine.disk.kill();
        machine.calls.clear();
    }

    private void after(String call, Hook.Step event) {
        machine.disk.hook((effect, step) -> {
            step.take();
            if (effect.path().toString().equals(call)) {
                event.take();
            }
        });
    }
}
