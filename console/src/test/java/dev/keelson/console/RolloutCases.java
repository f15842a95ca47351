package dev.keelson.console;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.keelson.console.fleet.Request;
import dev.keelson.console.fleet.Standing;
import dev.keelson.console.page.Badge;
import dev.keelson.console.rollout.Policy;
import dev.keelson.console.rollout.Rollout.State;
import dev.keelson.console.rollout.Situation;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** How waves go, and what an operator does with them. */
abstract class RolloutCases extends LiveFleetCases {
    RolloutCases(Store store) {
        super(store);
    }

    @BeforeEach
    void enrolTenMachines() {
        add(10, "default");
    }

    @Test
    void wavesGrowAndEachWaitsForTheLastToSoak() {
        start("2.0.0", new Policy(1, 4, 0, 0, 30));
        List<Integer> sizes = new ArrayList<>();
        for (List<FakeMachine> wave = run(10); !wave.isEmpty(); wave = run(10)) {
            sizes.add(wave.size());
            wave.forEach(FakeMachine::succeed);
            assertThat(run(30)).isEmpty();
        }
        assertThat(sizes).containsExactly(1, 2, 4, 3);
        assertIs(1, State.DONE, "Upgraded 10 machines.");
        assertThat(Badge.of(situation(1))).isEqualTo(new Badge("Done", "good"));
        assertThat(fleet)
                .allMatch(machine -> machine.ran.size() == 1
                        && machine.ran.getFirst().approver().equals("ops"));
    }

    @Test
    void itHaltsPastItsShareOfFailuresAndAResumeAsksOnlyTheOthers() {
        start("2.0.0", new Policy(4, 4, 25, 0, 0));
        List<FakeMachine> first = run(10);
        first.get(0).fail();
        run(10);
        assertThat(rollouts.get(1).state()).as("25%% is not past 25%%").isEqualTo(State.RUNNING);
        first.get(1).end(2, "busy", "It is busy.");
        first.subList(2, 4).forEach(FakeMachine::succeed);
        assertThat(run(60)).isEmpty();
        assertIs(1, State.HALTED, "Halted: 2 of 4 in wave 1 failed or rolled back, and the limit is 25%.");

        resume(1);
        finish();
        assertIs(1, State.DONE, "Upgraded 8 of 10 machines; 2 failed.");
        assertThat(fleet).allMatch(machine -> machine.ran.size() == 1);
    }

    @Test
    void itHaltsWhenAnUpgradedMachineFallsSilentThoughTheSoakIsShorterThanThat() {
        start("2.0.0", new Policy(1, 4, 0, 0, 0));
        FakeMachine first = run(10).getFirst();
        first.succeed();
        first.alive = false;
        assertThat(run(120)).isEmpty();
        assertIs(
                1,
                State.HALTED,
                "Halted: 1 of 1 that were asked fell silent, stopped or went back, and the limit is 0%.");
    }

    @Test
    void itHaltsWhenAMachineIsSentTheRequestAndIsNeverHeardFromAgain() {
        start("2.0.0", Policy.USUAL);
        run(10).getFirst().alive = false;
        assertThat(run(120)).isEmpty();
        assertThat(rollouts.get(1).state()).isEqualTo(State.HALTED);
        assertThat(rows(1).getFirst().standing()).isEqualTo(Standing.LOST);
    }

    @Test
    void machinesThatNeverGotTheRequestDoNotThinOutTheShareOfFailures() {
        start("2.0.0", new Policy(10, 10, 10, 5, 0));
        fleet.subList(1, 10).forEach(machine -> machine.alive = false);
        run(10).getFirst().fail();
        run(100);
        assertThat(rollouts.get(1).line()).isEqualTo("Halted: more than 10% of wave 1 failed or rolled back.");
    }

    @Test
    void aResumeSeesWhoFellSilentDuringThePause() {
        start("2.0.0", new Policy(1, 4, 0, 0, 20));
        FakeMachine first = run(10).getFirst();
        first.succeed();
        run(10);
        steering.pause(1, "oncall");
        run(30);
        first.alive = false;
        run(100);
        resume(1);
        assertThat(run(10)).isEmpty();
        assertThat(rollouts.get(1).state()).isEqualTo(State.HALTED);
    }

    @Test
    void aFailureThatIsReportedAfterItsWaveStillCounts() {
        start("2.0.0", new Policy(2, 2, 0, 50, 0));
        List<FakeMachine> first = run(10);
        first.getFirst().succeed();
        first.getLast().alive = false;
        assertThat(run(120)).hasSize(2);
        first.getLast().fail();
        run(10);
        assertIs(1, State.HALTED, "Halted: 1 of 2 in wave 1 failed or rolled back, and the limit is 0%.");
    }

    @Test
    void aRequestThatItsMachineHasLostIsNotOfferedAgainAfterACancel() {
        start("2.0.0", Policy.USUAL);
        FakeMachine machine = run(20).getFirst();
        String id = machine.current.id();
        steering.cancel(1, site.shelf(), "oncall");
        assertThat(requests.get(id).state()).isEqualTo(Request.State.TAKEN);
        assertThat(poll(machine.id, machine.status())).isEmpty();
        assertThat(requests.get(id).standing()).isEqualTo(Standing.CANCELLED);
    }

    @Test
    void aMachineThatIsStuckInAnotherRequestIsPassedOverAfterAnHour() {
        ask(fleet.getFirst().id, "2.0.0");
        run(10);
        start("2.0.0", new Policy(9, 9, 0, 0, 0));
        run(10).forEach(FakeMachine::succeed);
        run(100);
        assertThat(waiting(1)).contains("Waiting until it can ask web-0.");
        database.change(handle -> handle.execute("update request set changed_at = 1 where rollout is null"));
        run(10);
        assertIs(1, State.DONE, "Upgraded 9 of 10 machines; 1 was passed over.");
    }

    @Test
    void aMachineThatCallsInAndNeverAcknowledgesIsNotWaitedForPastAnHour() {
        start("2.0.0", Policy.USUAL);
        run(10).getFirst().current = null;
        run(100);
        assertThat(rows(1).getFirst().standing()).isEqualTo(Standing.ASKED);
        database.change(handle -> handle.execute("update request set changed_at = 1"));
        assertThat(rows(1).getFirst().sentence()).isEqualTo("It was asked over an hour ago, and has given no result.");
        driver.step();
        assertThat(rollouts.get(1).state()).isEqualTo(State.HALTED);
    }

    @Test
    void anOutageOfEveryConsoleIsNotTakenForTheMachinesSilence() {
        start("2.0.0", Policy.USUAL);
        FakeMachine first = run(20).getFirst();
        pass(Duration.ofHours(3));
        driver.step();
        assertThat(waiting(1)).contains("Waiting to hear again from " + first.name + ".");
        run(10);
        first.succeed();
        finish();
        assertIs(1, State.DONE, "Upgraded 10 machines.");
    }

    @Test
    void aPauseTakesBackWhatIsNotTakenAndACancelStillKeepsTheReceiptsThatAreOwed() {
        start("2.0.0", new Policy(2, 2, 0, 0, 0));
        driver.step();
        steering.pause(1, "oncall");
        assertThat(run(30)).isEmpty();
        assertThatThrownBy(() -> start("2.0.0", Policy.USUAL)).hasMessageStartingWith("Rollout 1 has not ended.");

        resume(1);
        List<FakeMachine> wave = run(10);
        steering.cancel(1, site.shelf(), "oncall");
        assertThat(situation(1).progress().in(Standing.UNKNOWN))
                .as("they have yet to acknowledge")
                .isEqualTo(2);
        wave.forEach(FakeMachine::succeed);
        assertThat(run(30)).isEmpty();
        assertIs(1, State.CANCELLED, "Cancelled by oncall.");
        assertThat(requests.countByState(OptionalInt.of(1)))
                .isEqualTo(Map.of(Request.State.SUCCEEDED, 2, Request.State.CANCELLED, 8));
        assertThatThrownBy(() -> resume(1)).hasMessage("The rollout is cancelled already.");
    }

    @Test
    void aRolloutThatWaitsSaysForWhom() {
        start("2.0.0", new Policy(10, 10, 0, 0, 30));
        run(10);
        assertThat(waiting(1)).contains("Waiting for a result from web-0, web-1, web-2 and 7 more.");
        fleet.forEach(FakeMachine::succeed);
        run(10);
        assertThat(waiting(1)).contains("Watching the machines that have the version for 20 more seconds.");
        fleet.get(7).alive = false;
        run(30);
        assertThat(waiting(1)).contains("Waiting to hear again from web-7.");
        assertThat(driver.step()).containsExactly(fleet.get(7).id);
    }

    @Test
    void consolesThatStepAtOnceSendOneWaveBetweenThem() throws Exception {
        start("2.0.0", new Policy(3, 3, 0, 0, 0));
        List<Callable<List<String>>> steps = new ArrayList<>();
        for (int i = 0; i < 4; i++) {
            steps.add(driverOn(open("notes"))::step);
        }
        try (var threads = Executors.newCachedThreadPool()) {
            for (var step : threads.invokeAll(steps)) {
                assertThat(step.get()).isEmpty();
            }
        }
        assertThat(rollouts.get(1).wave()).isEqualTo(1);
        assertThat(situation(1).progress().in(Standing.ASKED)).isEqualTo(3);
    }

    @Test
    void aPageSharesTheDriversCountOfALargeRolloutForAMomentAndNeverPastAChangeOfItsState() {
        start("2.0.0", Policy.USUAL);
        assertThat(glance()).isNotSameAs(glance());
        steering.cancel(1, site.shelf(), "ops");

        database.change(_ -> add(5000, "default"));
        start("2.0.0", Policy.USUAL);
        Situation counted = situation(2);
        assertThat(glance()).isSameAs(counted);
        pass(Duration.ofSeconds(3));
        assertThat(glance()).isNotSameAs(counted);
        steering.pause(2, "ops");
        assertThat(glance().rollout().state()).isEqualTo(State.PAUSED);
    }

    @Test
    void aLargeRolloutHaltsWithinTwoRoundsThoughItIsNotCountedInEach() {
        database.change(_ -> add(5000, "default"));
        start("2.0.0", Policy.USUAL);
        FakeMachine first = run(10).getFirst();
        driver.step();
        first.fail();

        pass(Duration.ofSeconds(1));
        driver.step();
        assertThat(rollouts.get(1).state()).isEqualTo(State.RUNNING);
        pass(Duration.ofSeconds(1));
        driver.step();
        assertThat(rollouts.get(1).state()).isEqualTo(State.HALTED);
    }

    private Situation glance() {
        return rollouts.glance(rollouts.open().getFirst(), site.shelf());
    }
}
