package dev.keelson.e2e.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keelson.e2e.harness.Notes.Habit;
import dev.keelson.e2e.harness.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** What a request asks for, and its id. */
class RequestTest extends OnOneMachine {
    @Test
    void aDowngradeIsHeldUntilThePrintedStepIntendsIt() throws IOException {
        notes.install("1.1.0");
        notes.serve();

        Result held = machine.install("--version", "1.0.0").exits(2);
        assertThat(held.line()).startsWith("Left notes as it is: 1.0.0 is older than the installed 1.1.0.");
        assertThat(notes.started()).containsExactly("1.1.0");

        shell.run(held.nextStep()).says(0, "Downgraded 1.1.0 → 1.0.0. It is running.");
        assertThat(notes.running()).containsExactly("1.0.0");
    }

    @Test
    void aKnownIdReplaysOfflineWithNoEffectAndRefusesAnotherTarget() throws IOException {
        notes.install("1.0.0");
        notes.serve();
        shell.export("NOTES_OPERATION_ID", "../job 7");
        machine.install().says(0, "Upgraded 1.0.0 → 1.1.0. It is running.");
        machine.product("stop").exits(0);
        shell.export("NOTES_RELEASE_URL", "file://" + sandbox.directory());

        machine.bootstrap("--version", "1.2.0", "--json").coded(2, "operation_id_conflict");
        machine.bootstrap().says(0, "Earlier: Upgraded 1.0.0 → 1.1.0. It is running.");

        machine.bootstrap("status").says(0, "notes 1.1.0 is installed.");
        assertThat(notes.started()).containsExactly("1.0.0", "1.1.0");
        assertThat(notes.receipt("../job 7").text("target")).isEqualTo("1.1.0");
    }

    @Test
    void printedStepsLeadToThisInstallationWhereverItIsAndWhateverIsOnPath() throws IOException {
        notes.acquire("1.1.0", Habit.NEEDS_LOGIN);
        Path state = Files.move(machine.state(), machine.home().resolve("my $state"));
        shell.export("NOTES_INSTALL_HOME", state.toString()).export("NOTES_INSTALL_DIR", machine.home() + "/my bin");
        Result installed = machine.install().exits(0);
        shell.unset("NOTES_INSTALL_HOME").unset("NOTES_INSTALL_DIR");

        shell.run(installed.nextStep()).exits(0);
        shell.run(". ./.profile && notes --version").says(0, "notes 1.1.0");

        Result held =
                shell.run("\"$1/bootstrap\" --version 1.0.0", state.toString()).exits(2);
        assertThat(shell.run(held.nextStep()).exits(0).line()).startsWith("Downgraded 1.1.0 → 1.0.0.");
        assertThat(machine.state()).doesNotExist();
    }
}
