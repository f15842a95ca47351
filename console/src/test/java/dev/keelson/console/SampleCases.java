package dev.keelson.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keelson.console.access.Grant;
import dev.keelson.console.access.Role;
import dev.keelson.console.fleet.Filter;
import dev.keelson.console.fleet.Machine;
import dev.keelson.console.fleet.Request;
import dev.keelson.console.rollout.Policy;
import dev.keelson.console.rollout.Rollout;
import java.nio.file.Path;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A database as the first schema keeps it. Never change a sample: add another. */
abstract class SampleCases extends LiveFleetCases {
    private static final String MACHINE = "kmachine_9d0f5e518e94efdba96b453dfc0ffd825555d4473233b038";
    private static final String SCRIPT = "kapi_9f7927c7173d219f42671d748e14a33f4b77220c4bb3d2f5";

    SampleCases(Store store) {
        super(store);
    }

    @BeforeEach
    @Override
    void openTheDatabase() {
        // Each test opens its own sample.
    }

    @Test
    void theFirstSchemaMigratesWhole() throws Exception {
        restore(1);
        String machine = machines.identify(MACHINE).orElseThrow();
        assertThat(tokens.find(Grant.Kind.SESSION, passwords.signIn("ops", "a long password"))
                        .orElseThrow()
                        .grant()
                        .role())
                .isEqualTo(Role.ADMIN);
        assertThat(tokens.find(Grant.Kind.API, SCRIPT).orElseThrow().grant())
                .extracting(Grant::name, Grant::role)
                .containsExactly("deploy", Role.ADMIN);
        assertThat(machines.all(Filter.ALL.saying("WEB-1").inGroup("default").on(Optional.of(version("1.1")))))
                .extracting(Machine::id)
                .containsExactly(machine);
        assertThat(requests.ofMachine(machine, 1).items())
                .extracting(Request::line)
                .containsExactly("You are back on 1.1.0.", "Upgraded 1.0.0 → 1.1.0. It is running.");
        assertThat(rollouts.get(1).policy()).isEqualTo(new Policy(1, 500, 10, 5, 60));
        assertIs(1, Rollout.State.HALTED, "Halted: 1 of 1 in wave 1 failed or rolled back, and the limit is 10%.");
        assertThat(rollouts.halted()).containsOnlyKeys(version("2.0.0"));
    }

    private void restore(int version) throws Exception {
        store.restore(Path.of("src/test/resources/samples/console-" + version + ".db"), version);
        super.openTheDatabase();
    }
}
