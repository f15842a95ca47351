package dev.keelson.console;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.keelson.console.fleet.Machine;
import dev.keelson.console.fleet.Request;
import dev.keelson.console.page.Badge;
import dev.keelson.console.rollout.Policy;
import dev.keelson.console.rollout.Rollout.State;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What a rollout says of its machines is what holds of them now. */
abstract class TruthCases extends LiveFleetCases {
    private static final Policy FOUR_FIRST = new Policy(4, 500, 10, 5, 60);

    TruthCases(Store store) {
        super(store);
    }

    @BeforeEach
    void enrolThirtyMachines() {
        add(30, "default");
    }

    @Test
    void machinesThatGoWrongAfterUpgradingComeFirstEachWithItsCondition() {
        List<FakeMachine> wave = upgradeTheFirstWave();
        wave.get(0).alive = false;
        wave.get(1).running = false;
        wave.get(2).version = "1.0.0";
        assertThat(run(120)).isEmpty();
        assertThat(rows(1).subList(0, 5))
                .extracting(Request::sentence)
                .containsExactly(
                        "It got 2.0.0, and has since fallen silent.",
                        "It has 2.0.0, and is not running.",
                        "It got 2.0.0, and is now on 1.0.0.",
                        "It is running 2.0.0.",
                        "Waiting for its wave.");
        assertThat(rows(1).subList(0, 3))
                .allMatch(row -> Badge.inRollout(row, false).getFirst().tone().equals("bad"));
    }

    @Test
    void theCountsOfAHaltAreLiveAndItsHistoryHasNone() {
        start("2.0.0", new Policy(10, 500, 10, 5, 60));
        List<FakeMachine> wave = run(10);
        wave.subList(0, 2).forEach(FakeMachine::fail);
        run(10);
        assertIs(1, State.HALTED, "Halted: 2 of 10 in wave 1 failed or rolled back, and the limit is 10%.");
        wave.subList(2, 10).forEach(FakeMachine::fail);
        assertIs(1, State.HALTED, "Halted: 10 of 10 in wave 1 failed or rolled back, and the limit is 10%.");
        assertThat(rollouts.events(1).getFirst().line())
                .isEqualTo("Halted: more than 10% of wave 1 failed or rolled back.");

        resume(1);
        assertThat(run(10)).as("it does not halt again at once").hasSize(10);
    }

    @Test
    void aHaltSaysThatNoLimitIsExceededOnlyOnceItsMachinesAreBack() {
        FakeMachine sleeper = upgradeTheFirstWave().getFirst();
        sleeper.alive = false;
        run(120);
        pass(Duration.ofMinutes(5));
        run(10);
        assertThat(situation(1).line()).as("just after an outage").startsWith("Halted: 1 of 4 that were asked");
        sleeper.alive = true;
        assertThat(run(10)).isEmpty();
        assertThat(situation(1).line())
                .endsWith("fell silent, stopped or went back. At present, no limit is exceeded.");
    }

    @Test
    void theDeadDoNotLetAWaveGrowAndAResumeAcceptsOnlyWhatItsOperatorSaw() {
        List<FakeMachine> wave = upgradeTheFirstWave();
        wave.subList(0, 2).forEach(machine -> machine.alive = false);
        run(20);
        wave.subList(2, 4).forEach(machine -> machine.alive = false);
        run(80);
        assertThat(situation(1).line()).startsWith("Halted: 2 of 4 that were asked");
        run(20);
        assertThat(situation(1).line()).startsWith("Halted: 4 of 4 that were asked");

        assertThatThrownBy(() -> steering.resume(1, OptionalInt.of(2), site.shelf(), "ops"))
                .hasMessageStartingWith("More machines have gone wrong");
        assertThat(rollouts.get(1).state()).isEqualTo(State.HALTED);
        steering.resume(1, OptionalInt.of(4), site.shelf(), "ops");
        assertThat(nextWave()).hasSize(4);
    }

    @Test
    void afterAPauseTheUpgradedMustCallInAgainThoughTheyAreNotYetSilent() {
        List<FakeMachine> wave = upgradeTheFirstWave();
        steering.pause(1, "ops");
        run(100);
        wave.forEach(machine -> machine.alive = false);
        resume(1);
        assertThat(run(80)).isEmpty();
        assertThat(waiting(1).orElseThrow()).startsWith("Waiting to hear again from ");
        assertThat(run(20)).isEmpty();
        assertThat(rollouts.get(1).state()).isEqualTo(State.HALTED);
    }

    @Test
    void aMachineOfAnEarlierWaveThatHasJustDiedHoldsTheNextWaveBack() {
        FakeMachine early = upgradeTheFirstWave().getFirst();
        nextWave().forEach(FakeMachine::succeed);
        run(50);
        early.alive = false;
        assertThat(run(120)).isEmpty();
    }

    @Test
    void theEndingAccountsForEveryMachineInWordsAndColour() {
        fleet.get(0).alive = false;
        fleet.get(1).pinned = Optional.of(true);
        fleet.get(2).platform = "darwin-arm64";
        run(100);
        start("2.0.0", new Policy(30, 30, 10, 5, 0));
        fleet.get(3).version = "2.0";
        callIn(fleet.subList(3, 4));
        List<FakeMachine> wave = run(20);
        wave.subList(0, 2).forEach(FakeMachine::succeed);
        roster.remove(wave.get(2).id, "ops");
        wave.subList(3, wave.size()).forEach(FakeMachine::fail);
        run(10);
        resume(1);
        finish();
        assertIs(
                1,
                State.DONE,
                "Upgraded 2 of 30 machines; 23 failed, 1 had an unknown outcome, 1 got it another way, 1 was pinned, 1 had no build and 1 was passed over.");
        assertThat(Badge.of(situation(1)).tone()).isEqualTo("bad");
        assertThat(Badge.of(rollouts.get(1)).tone()).isEqualTo("warn");
        assertThat(rows(1)).extracting(Request::sentence).contains("2.0.0 has no build for darwin-arm64.");
    }

    @Test
    void aReleaseThatKillsItsMachinesAfterTheEndIsNoLongerShownAsDone() {
        start("2.0.0", new Policy(30, 30, 0, 0, 0));
        finish();
        fleet.forEach(machine -> machine.alive = false);
        run(100);
        assertThat(Badge.of(situation(1))).isEqualTo(new Badge("Ended, with trouble", "bad"));
        assertThat(situation(1).wrong()).isEqualTo("30 fell silent");
    }

    @Test
    void aMachineThatItsOwnerUpgradesAfterAFailureIsShownAsItIsNow() {
        start("2.0.0", Policy.USUAL);
        FakeMachine failed = run(10).getFirst();
        failed.fail();
        run(10);
        assertThat(badges(failed)).containsExactly("Running", "Upgrade failed");
        failed.version = "2.0.0";
        run(10);
        assertThat(badges(failed)).containsExactly("Running");
        assertThat(rows(1).getFirst().sentence()).isEqualTo("It has 2.0.0 now.");
    }

    @Test
    void aMachineThatSaysItIsPinnedOnlyInItsReceiptIsShownSoAndIsNoFailure() {
        fleet.forEach(machine -> machine.pinned = Optional.empty());
        start("2.0.0", new Policy(1, 30, 0, 0, 0));
        FakeMachine pinned = run(10).getFirst();
        pinned.end(2, "pinned", "It is pinned to 1.0.0.");
        finish();
        assertIs(1, State.DONE, "Upgraded 29 of 30 machines; 1 was pinned.");
        assertThat(Badge.of(situation(1)).tone()).isEqualTo("good");
        assertThat(badges(pinned)).containsExactly("Running", "Pinned");
    }

    private List<FakeMachine> upgradeTheFirstWave() {
        start("2.0.0", FOUR_FIRST);
        List<FakeMachine> wave = run(10);
        wave.forEach(FakeMachine::succeed);
        run(10);
        return wave;
    }

    private List<String> badges(FakeMachine fake) {
        Machine machine = machines.get(fake.id);
        return Badge.inFleet(machine, requests.latestOf(machine), site.shelf()).stream()
                .map(Badge::text)
                .toList();
    }
}
