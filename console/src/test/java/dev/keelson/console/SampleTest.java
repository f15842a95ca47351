package dev.keelson.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keelson.console.access.Operators;
import dev.keelson.console.access.Token;
import dev.keelson.console.access.Tokens;
import dev.keelson.console.fleet.Machines;
import dev.keelson.console.fleet.Request;
import dev.keelson.console.fleet.Requests;
import dev.keelson.console.rollout.Policy;
import dev.keelson.console.rollout.Rollout;
import dev.keelson.console.rollout.Rollouts;
import dev.keelson.console.store.Database;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.InstantSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A database as the first schema keeps it. Never change the sample: add another. */
class SampleTest {
    private static final String MACHINE = "kmachine_9d0f5e518e94efdba96b453dfc0ffd825555d4473233b038";
    private static final String SCRIPT = "kapi_9f7927c7173d219f42671d748e14a33f4b77220c4bb3d2f5";

    @Test
    void itOpensWhole(@TempDir Path folder) throws IOException {
        Path file = Files.copy(Path.of("src/test/resources/samples/console-1.db"), folder.resolve("console.db"));
        try (Database database = Database.sqlite(file, "notes", InstantSource.system())) {
            Tokens tokens = new Tokens(database);
            Machines machines = new Machines(database);
            String machine = machines.identify(MACHINE).orElseThrow();

            assertThat(new Operators(database, tokens).signIn("ops", "a long password"))
                    .startsWith("ksession_");
            assertThat(tokens.find(Token.Kind.API, SCRIPT).map(Token::name)).contains("deploy");
            assertThat(machines.get(machine).name()).isEqualTo("web-1");
            assertThat(new Requests(database, machines).ofMachine(machine, 1).items())
                    .extracting(Request::line)
                    .containsExactly("You are back on 1.1.0.", "Upgraded 1.0.0 → 1.1.0. It is running.");
            assertThat(new Rollouts(database, machines).get(1))
                    .extracting(Rollout::state, Rollout::policy)
                    .containsExactly(Rollout.State.HALTED, new Policy(1, 500, 10, 5, 60));
        }
    }
}
