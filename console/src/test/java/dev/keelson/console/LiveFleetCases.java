package dev.keelson.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keelson.console.fleet.HeldPolls;
import dev.keelson.console.fleet.Request;
import dev.keelson.console.fleet.Requests;
import dev.keelson.console.rollout.Rollout;
import dev.keelson.console.rollout.Rollouts;
import dev.keelson.console.rollout.Situation;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/** A fleet whose machines call in every ten seconds. */
abstract class LiveFleetCases extends StoreCases {
    final List<FakeMachine> fleet = new ArrayList<>();

    LiveFleetCases(Store store) {
        super(store);
    }

    List<FakeMachine> add(int count, String group) {
        List<FakeMachine> added = IntStream.range(fleet.size(), fleet.size() + count)
                .mapToObj(number -> new FakeMachine(this, "web-" + number, group))
                .toList();
        fleet.addAll(added);
        return added;
    }

    /** Lets time pass, and returns the machines that took a request in it. */
    List<FakeMachine> run(int seconds) {
        List<FakeMachine> asked = new ArrayList<>();
        for (int passed = 0; passed < seconds; passed += 10) {
            pass(Duration.ofSeconds(10));
            follower.step();
            driver.step();
            asked.addAll(callIn(fleet.stream().filter(machine -> machine.alive).toList()));
        }
        return asked;
    }

    /** One poll by each, and returns those that took a request. */
    List<FakeMachine> callIn(List<FakeMachine> callers) {
        pass(Duration.ofMillis(1));
        var answers = callers.stream()
                .map(machine -> polls.hold(machine.id, machine.status(), machine.taken(), HeldPolls.HOLD))
                .toList();
        callers.forEach(machine -> machine.heardAt = now);
        polls.saveReports();
        polls.deliver();
        polls.summon(callers.stream().map(machine -> machine.id).toList());
        return IntStream.range(0, callers.size())
                .filter(i -> answers.get(i).join().filter(callers.get(i)::take).isPresent())
                .mapToObj(callers::get)
                .toList();
    }

    /** Lets time pass until a wave goes out, and fails if none does. */
    List<FakeMachine> nextWave() {
        for (int step = 0; step < 30; step++) {
            List<FakeMachine> wave = run(10);
            if (!wave.isEmpty()) {
                return wave;
            }
        }
        throw new AssertionError("no wave went out: " + rollouts.all(1).items());
    }

    /** Every machine that is asked succeeds, until no rollout is running. */
    void finish() {
        int step = 0;
        do {
            run(10).forEach(FakeMachine::succeed);
        } while (step++ < 100
                && rollouts.open().stream().anyMatch(rollout -> rollout.state() == Rollout.State.RUNNING));
    }

    void resume(int id) {
        steering.resume(id, OptionalInt.empty(), site.shelf(), "oncall");
    }

    void assertIs(int id, Rollout.State state, String line) {
        assertThat(situation(id))
                .extracting(it -> it.rollout().state(), Situation::line)
                .containsExactly(state, line);
    }

    List<Request> rows(int id) {
        return requests.ofRollout(id, Requests.Selection.ALL, 1).items();
    }

    Optional<String> waiting(int id) {
        return rollouts.waitOf(situation(id)).map(Rollouts.Wait::sentence);
    }
}
