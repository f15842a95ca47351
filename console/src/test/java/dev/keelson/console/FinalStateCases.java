package dev.keelson.console;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.keelson.console.fleet.Request;
import dev.keelson.console.fleet.RequestTransition;
import dev.keelson.console.fleet.Requests;
import dev.keelson.console.rollout.Policy;
import dev.keelson.console.rollout.Rollout;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalInt;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A rollout to one machine, whose request or whose own state has become final. */
abstract class FinalStateCases extends StoreCases {
    private String web;
    private String id;

    FinalStateCases(Store store) {
        super(store);
    }

    @BeforeEach
    void planARequest() {
        web = enrol("web");
        start("2.0.0", Policy.USUAL);
        id = requests.ofRollout(1, Requests.Selection.ALL, 1).items().getFirst().id();
    }

    @ParameterizedTest
    @EnumSource(names = {"SUCCEEDED", "FAILED", "SKIPPED", "CANCELLED"})
    void noStatementMatchesARequestThatHasEnded(Request.State state) {
        Map<String, Object> ended = endAs(state);
        var transitions = EnumSet.allOf(RequestTransition.class);
        if (state == Request.State.FAILED) { // The stored receipt guards these two, as the next test shows.
            transitions.removeAll(List.of(RequestTransition.SUCCEED_AFTER_REPAIR, RequestTransition.FAIL_AFTER_REPAIR));
        }
        for (RequestTransition transition : transitions) {
            database.change(handle -> handle.execute(transition.sql("line = 'Overwritten.'", "id = ? or true"), id));
            assertThat(stored()).as("after %s", transition).isEqualTo(ended);
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"SUCCEEDED", "FAILED", "SKIPPED", "CANCELLED"})
    void nothingThatAMachineOrAnOperatorDoesChangesARequestThatHasEnded(Request.State state) {
        Map<String, Object> ended = endAs(state);
        for (int exitCode : List.of(3, 0, 1)) {
            report(web, id, exitCode, "A late receipt.");
        }
        assertThatThrownBy(() -> requests.withdraw(id, "ops")).hasMessageContaining("too late");
        assertThat(poll(web, running("1.0.0"), id)).isEmpty();
        rollouts.open()
                .forEach(
                        open -> steering.cancel(steering.pause(open.id(), "ops").id(), site.shelf(), "ops"));
        roster.remove(web, "ops");
        assertThat(stored()).isEqualTo(ended);
    }

    @ParameterizedTest
    @EnumSource(names = {"DONE", "CANCELLED"})
    void nothingChangesARolloutThatHasEnded(Rollout.State state) {
        if (state == Rollout.State.CANCELLED) {
            steering.cancel(1, site.shelf(), "ops");
        } else {
            endAs(Request.State.SKIPPED);
        }
        Rollout ended = rollouts.get(1);
        assertThat(ended.state()).isEqualTo(state);
        for (Runnable verb : List.<Runnable>of(
                () -> steering.pause(1, "ops"),
                () -> steering.resume(1, OptionalInt.empty(), site.shelf(), "ops"),
                () -> steering.cancel(1, site.shelf(), "ops"))) {
            assertThatThrownBy(verb::run)
                    .hasMessage("The rollout is %s already.", state.name().toLowerCase(Locale.ROOT));
        }
        pass(Duration.ofHours(2));
        driver.step();
        assertThat(rollouts.get(1)).isEqualTo(ended);
    }

    /** One that is skipped or cancelled here has never gone out. */
    private Map<String, Object> endAs(Request.State state) {
        poll(web, running(state == Request.State.SKIPPED ? "2.0.0" : "1.0.0"));
        driver.step();
        if (state == Request.State.CANCELLED) {
            requests.withdraw(id, "ops");
        } else if (poll(web, running("1.0.0")).isPresent()) {
            report(web, id, state == Request.State.SUCCEEDED ? 0 : 1, "It ended.");
        }
        assertThat(requests.get(id).state()).isEqualTo(state);
        return stored();
    }

    private Map<String, Object> stored() {
        return database.read(
                handle -> handle.select("select * from request").mapToMap().one());
    }
}
