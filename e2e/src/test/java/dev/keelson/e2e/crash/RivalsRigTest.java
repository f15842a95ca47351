package dev.keelson.e2e.crash;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keelson.e2e.harness.Job;
import dev.keelson.e2e.harness.Publisher;
import dev.keelson.e2e.harness.Result;
import dev.keelson.e2e.harness.Sandbox;
import dev.keelson.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Twenty install scripts, started together on one machine. */
@Tag("rig")
@ExtendWith(TickSite.class)
class RivalsRigTest {
    @AutoClose
    private final Sandbox sandbox = new Sandbox();

    private Tick tick;

    @BeforeEach
    void newMachine(Publisher publisher) throws IOException {
        tick = new Tick(sandbox, publisher);
    }

    @Test
    void ofTwentyUpgradesOneActsAndTheServiceRestartsOnce() throws IOException {
        tick.runOldVersion();

        assertThat(race()).containsOnlyOnce("promoted").contains("busy").isSubsetOf("promoted", "busy", "up-to-date");

        assertThat(tick.events()).containsExactly("start 1.0.0", "stop 1.0.0", "start 2.0.0");
        tick.assertConverged(tick.machine().install().says(0, "tick 2.0.0 is up to date. It is running."), true);
    }

    @Test
    void ofTwentyFirstInstallsOneActsAndTheyLeaveOneWorkingInstaller() throws IOException {
        Files.writeString(tick.machine().home().resolve(".tick"), "mine\n");

        assertThat(race()).containsOnlyOnce("installed").contains("busy").isSubsetOf("installed", "busy", "up-to-date");

        assertThat(tick.machine().state().resolve("kit").toFile().list()).hasSize(2);
        tick.assertConverged(tick.machine().bootstrap().says(0, "tick 2.0.0 is up to date."), false);
    }

    /** The code of each run, or its outcome where it has none. */
    private List<String> race() throws IOException {
        List<Job> jobs = new ArrayList<>();
        for (int i = 0; i < 20; i++) {
            jobs.add(tick.machine().startInstall("--json"));
        }
        List<String> outcomes = new ArrayList<>();
        for (Job job : jobs) {
            Result result = job.result();
            Json json = result.json();
            result.exits(json.has("code") ? 2 : 0);
            outcomes.add(json.text(json.has("code") ? "code" : "outcome"));
        }
        return outcomes;
    }
}
