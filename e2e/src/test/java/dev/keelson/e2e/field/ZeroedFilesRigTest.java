package dev.keelson.e2e.field;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keelson.e2e.contract.OnOneMachine;
import dev.keelson.e2e.harness.Machine;
import dev.keelson.e2e.harness.Notes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A disk that reported its syncs and then lost power: the files have their names, sizes and times, and only zeros in them. */
@Tag("rig")
class ZeroedFilesRigTest extends OnOneMachine {
    @Test
    void aReleaseZeroedInMidUpgradeIsRolledBackOffline() throws IOException {
        notes.install("1.0.0");
        notes.serve();
        notes.acquire("1.1.0", Notes.Habit.PAUSES_BEFORE_READY);
        notes.paused(machine.startInstall(), 1).signal("KILL").result();
        shell.run("kill -s KILL -- -" + notes.starts().getLast().pid()).exits(0);
        zero(machine.home()
                .resolve(shell.run("echo .local/share/notes-install/releases/1.1.0-*")
                        .line()));
        shell.export("NOTES_RELEASE_URL", "file://" + sandbox.directory());

        machine.bootstrap("status").says(0, "notes 1.0.0 is installed and running.");

        assertThat(notes.running()).containsExactly("1.0.0");
    }

    @ParameterizedTest
    @ValueSource(strings = {"releases", "."})
    void aZeroedInstallationExits3AndThePrintedRepairWorks(String part) throws IOException {
        Machine own = sandbox.machine(machine.publisher());
        own.install().exits(0);
        zero(own.state().resolve(part));

        own.shell().run(own.install("status").exits(3).nextStep()).exits(0);

        own.product("--version").says(0, "notes 1.1.0");
        own.bootstrap("--version", "1.2.0").says(0, "Upgraded 1.1.0 → 1.2.0.");
    }

    private static void zero(Path directory) throws IOException {
        try (Stream<Path> tree = Files.walk(directory)) {
            for (Path file : tree.filter(Files::isRegularFile).toList()) {
                FileTime time = Files.getLastModifiedTime(file);
                Files.setLastModifiedTime(Files.write(file, new byte[(int) Files.size(file)]), time);
            }
        }
    }
}
