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
            join(operator, demo.outputSoFar().replaceFirst("(?s).*Open (\\S+).*", "$1"));

            rollOut(operator, "1.1.0");
            operator.press("Pause");
            operator.sees("Paused by ops.");
            operator.press("Resume");
            operator.sees("Upgraded 5 machines.");
            operator.looksAt("done");
            assertAllRun(shell, "1.1.0");

            rollOut(operator, "1.2.0");
            operator.sees("Halted: 1 of 1 in wave 1 failed or rolled back");
            operator.sees("You are back on 1.1.0, and it is running.");
            assertThat(operator.page.getByText("Waiting for its wave.").count()).isEqualTo(4);
            operator.looksAt("halted");
            assertAllRun(shell, "1.1.0");

            lookAround(operator);
            demo.signal("TERM").result();
            operator.page.locator("#stale").waitFor();
        } finally {
            if (demo.isRunning()) {
                demo.signal("TERM").result();
            }
        }
        assertThat(scratch).isEmptyDirectory();
        assertThat(Processes.local().list().toString()).doesNotContain(scratch.toString());
    }

    private static void join(Operator operator, String link) {
        operator.page.navigate(link);
        operator.looksAt("join");
        operator.type("Name", "ops");
        operator.type("Password", "a long password");
        operator.press("Continue");
        operator.sees("5 machines");
    }

    private static void rollOut(Operator operator, String version) {
        operator.follow("Releases");
        operator.looksAt("releases");
        operator.follow("Roll out " + version);
        operator.type("Seconds between waves", "1");
        operator.looksAt("plan");
        operator.press("Start the rollout");
    }

    private static void lookAround(Operator operator) {
        operator.follow(operator.page.locator("tbody th a").first().innerText());
        operator.sees("Asked for 1.2.0 by ops");
        operator.sees("Upgraded 1.0.0 → 1.1.0. It is running.");
        operator.looksAt("machine");
        operator.follow("Rollouts");
        operator.looksAt("rollouts");
        operator.follow("Access");
        operator.looksAt("access");
        operator.follow("Fleet");
        operator.looksAt("fleet");

        // What is typed, and the focus, outlast two refreshes.
        operator.type("Search the machines", "edge");
        for (int i = 0; i < 2; i++) {
            operator.page.waitForResponse(operator.page.url(), () -> {});
        }
        operator.page.keyboard().press("Enter");
        operator.sees("2 machines");
    }

    private static void assertAllRun(Shell shell, String version) throws IOException {
        String statuses = shell.run("for HOME in \"$TMPDIR\"/*/machines/*; do \"$HOME/.local/bin/notes\" status; done")
                .exits(0)
                .output();
        assertThat(statuses.lines()).hasSize(5).allMatch(line -> line.contains(version + " is running"));
    }
}
