package dev.keelson.e2e.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keelson.e2e.harness.Job;
import dev.keelson.e2e.harness.Sandbox;
import dev.keelson.e2e.harness.Shell;
import dev.keelson.os.Processes;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The demo, whose machines are Java daemons. {@link FleetRigTest} goes through the rest of the pages. */
@Tag("rig")
class BrowserRigTest {
    @AutoClose
    private final Sandbox sandbox = new Sandbox();

    @Test
    void onTheDemosFiveDaemonsAGoodReleaseReachesAllAndABadOneHaltsAfterTheFirstWave() throws IOException {
        Path scratch = sandbox.directory();
        Shell shell = sandbox.shell("reader").export("PATH", "/usr/bin:/bin").export("TMPDIR", scratch.toString());
        Job demo = shell.start(
                "exec sh \"$1\"", Path.of("demo/console.sh").toAbsolutePath().toString());
        try (Operator operator = new Operator(shell.home())) {
            Sandbox.eventually(
                    "the demo enrols its machines", () -> demo.outputSoFar().contains("web-oregon"));
            Sandbox.eventually(
                    "the demo gives its link", () -> demo.outputSoFar().contains("Open http"));
            operator.join(demo.outputSoFar().replaceFirst("(?s).*Open (\\S+).*", "$1"), "ops", "a long password");
            operator.sees("5 machines");

            rollOut(operator, "1.1.0", 5);
            operator.sees("Upgraded 5 machines.");

            rollOut(operator, "1.2.0", 1);
            operator.sees("Halted: 1 of 1 in wave 1 failed or rolled back");
            operator.sees("You are back on 1.1.0, and it is running.");
            operator.looksAt("demo-halted");
            assertAllRun(shell, "1.1.0");

            whatIsTypedOutlastsARefresh(operator);
            demo.signal("TERM").result();
            operator.sees("The console does not answer, so this page may be out of date.");
        } finally {
            if (demo.isRunning()) {
                demo.signal("TERM").result();
            }
        }
        assertThat(scratch).isEmptyDirectory();
        assertThat(Processes.local().list().toString()).doesNotContain(scratch.toString());
    }

    private static void rollOut(Operator operator, String version, int firstWave) {
        operator.follow("Releases");
        operator.follow("Roll out " + version);
        operator.type("Machines in the first wave", String.valueOf(firstWave));
        operator.type("Seconds between waves", "0");
        operator.press("Start the rollout");
    }

    private static void whatIsTypedOutlastsARefresh(Operator operator) {
        operator.follow("Fleet");
        operator.type("Search the machines", "edge");
        // The second refresh is asked for only once the first has been drawn.
        for (int i = 0; i < 2; i++) {
            operator.page.waitForResponse(operator.page.url(), () -> {});
        }
        operator.enter();
        operator.sees(operator.page.locator("#machines h2"), "2 machines");
    }

    private static void assertAllRun(Shell shell, String version) throws IOException {
        String statuses = shell.run("for HOME in \"$TMPDIR\"/*/machines/*; do \"$HOME/.local/bin/notes\" status; done")
                .exits(0)
                .output();
        assertThat(statuses.lines()).hasSize(5).allMatch(line -> line.contains(version + " is running"));
    }
}
