package dev.keelson.e2e.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keelson.e2e.harness.Job;
import dev.keelson.os.Disk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** What is deleted, and when. */
class RemovalTest extends OnOneMachine {
    @Test
    void anOldReleaseStaysUntilItsLastProcessEndsAndThenGoesWithoutAWord() throws IOException {
        notes.install("1.0.0");
        Job client = notes.client("notes edit");

        machine.install().says(0, "Upgraded 1.0.0 → 1.1.0.");
        assertThat(notes.releases()).containsExactlyInAnyOrder("1.0.0", "1.1.0");

        client.signal("KILL").result();
        assertThat(machine.bootstrap("status")
                        .says(0, "notes 1.1.0 is installed.")
                        .errors())
                .isEmpty();
        assertThat(notes.releases()).containsExactly("1.1.0");
    }

    @Test
    void uninstallStopsTheServiceAndLeavesOnlyThePersonsFilesAndTheReceipts() throws IOException {
        Path profile = Files.writeString(machine.home().resolve(".profile"), "export MINE=1\n");
        Path diary = Files.writeString(machine.home().resolve(".notes/diary"), "mine");
        shell.export("NOTES_INSTALL_DIR", machine.home() + "/bin");
        machine.install().says(0, "Installed notes 1.1.0. New terminals will find it on PATH.");
        notes.serve(". ./.profile &&");

        shell.unset("NOTES_INSTALL_DIR");
        machine.bootstrap("uninstall").says(0, "Removed notes 1.1.0. Your data was not touched.");

        assertThat(shell.processes()).isEmpty();
        assertThat(machine.home().resolve("bin/notes")).doesNotExist();
        assertThat(profile).content().isEqualTo("export MINE=1\n");
        assertThat(diary).hasContent("mine");
        assertThat(Disk.local().list(machine.state())).isSubsetOf("receipts", "lock", "trust.json");
        assertThat(Disk.local().list(machine.state().resolve("receipts"))).hasSize(2);
    }
}
