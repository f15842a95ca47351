package dev.keelson.e2e.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keelson.e2e.harness.Notes.Habit;
import dev.keelson.e2e.harness.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The machine is broken. */
@Tag("slow")
class RepairTest extends OnOneMachine {
    @Test
    void damagedRecordsExit3UntilThePrintedRepairSucceedsAndThenUpgradesAreOrdinary() throws IOException {
        shell.export("NOTES_OPERATION_ID", "first");
        notes.install("1.0.0");
        notes.serve();
        Path diary = Files.writeString(machine.home().resolve(".notes/diary"), "mine");
        shell.run(
                        "for record in \"$1\"/transaction/*; do echo damaged >\"$record\"; done",
                        machine.state().toString())
                .exits(0);

        machine.install("--version", "1.0.0", "--json").coded(3, "state_corrupt");
        shell.unset("NOTES_OPERATION_ID").export("NOTES_RELEASE_URL", "file://" + sandbox.directory());
        machine.bootstrap("repair").exits(3);
        shell.unset("NOTES_RELEASE_URL");
        Result status = machine.install("status").exits(3);
        assertThat(notes.running()).containsExactly("1.0.0");

        shell.export("NOTES_OPERATION_ID", "repair")
                .run(status.nextStep())
                .says(0, "Repaired notes by reinstalling 1.1.0. Your data was not touched. It is running.");
        assertThat(notes.running()).containsExactly("1.1.0");
        assertThat(diary).hasContent("mine");
        assertThat(notes.receipt("repair").text("outcome")).isEqualTo("repaired");
        assertThat(notes.receipt("repair").toString()).contains("quarantine-");
        assertThat(machine.state()).isDirectoryNotContaining("glob:**/quarantine-*");

        shell.unset("NOTES_OPERATION_ID");
        machine.install("repair", "--json").coded(2, "not_broken");
        machine.install("--version", "1.2.0").says(0, "Upgraded 1.1.0 → 1.2.0. It is running.");
    }

    @Test
    void aRepairDoesNotGoBackToTheChannelsOlderVersion() throws IOException {
        notes.install("1.2.0");
        shell.run("rm -r \"$1\"/releases/*", machine.state().toString()).exits(0);

        machine.install().says(0, "Repaired notes by reinstalling 1.2.0. Your data was not touched.");

        machine.product("--version").says(0, "notes 1.2.0");
        assertThat(notes.started()).isEmpty();
    }

    @Test
    void aRepairThatIsKilledStillOwesTheServiceThatRan() throws IOException {
        notes.install("1.0.0");
        notes.serve();
        shell.run("rm -r \"$1\"/releases/*", machine.state().toString()).exits(0);
        notes.acquire("1.1.0", Habit.PAUSES_BEFORE_READY);
        notes.paused(machine.startInstall(), 1).signal("KILL").result();
        shell.run("kill -s KILL -- -" + notes.starts().getLast().pid()).exits(0);
        notes.drop("1.1.0", Habit.PAUSES_BEFORE_READY);

        assertThat(machine.install().exits(0).line()).endsWith("It is running.");

        assertThat(notes.running()).containsExactly("1.1.0");
    }

    @Test
    void aRollbackThatFailsExits3AndThePrintedRepairBringsTheServiceBack() throws IOException {
        notes.install("1.0.0");
        notes.serve();
        notes.acquire("1.0.0", Habit.WILL_NOT_START);
        notes.acquire("1.2.0", Habit.WILL_NOT_START);

        Result unresolved = machine.install("--version", "1.2.0").exits(3);

        assertThat(shell.run(unresolved.nextStep()).exits(0).line())
                .startsWith("Repaired")
                .endsWith("It is running.");
        assertThat(notes.running()).containsExactly("1.1.0");
    }
}
