package dev.keelson.e2e.entries;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keelson.e2e.example.Example;
import dev.keelson.e2e.harness.Sandbox;
import dev.keelson.e2e.harness.Shell;
import dev.keelson.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** kill -9 during a remote upgrade of the Java example. The script dies with its installer, so only the product can recover. */
@Tag("rig")
@Execution(ExecutionMode.CONCURRENT)
class RemoteKillRigTest {
    /** It stands in for the installer's {@code java}, and kills the one run that ~/aim describes. */
    private static final String JAVA = """
            #!/bin/sh
            [ -f "$HOME/aim" ] && read -r option calls nth file <"$HOME/aim" || exec "$0.real" "$@"
            case " $* " in *" $option "*) ;; *) exec "$0.real" "$@" ;; esac
            rm "$HOME/aim"
            strace -f -b execve -qq -o /dev/null -e "trace=$calls" -e "inject=$calls:signal=KILL:when=$nth" \\
                ${file:+-P "$file"} "$0.real" "$@"
            code=$?
            [ $code -ne 137 ] || kill -s KILL $PPID
            echo $code >"$HOME/ended"
            exit $code
            """;

    @AutoClose
    private final Sandbox sandbox = new Sandbox();

    private Example example;
    private Shell shell;

    @BeforeEach
    void runOldVersion() throws IOException {
        example = Example.installOn(sandbox.machine(Example.SITE.get()));
        shell = example.machine().shell().provide("strace");
        example.machine().replaceJava(JAVA);
        example.notes("start").exits(0);
    }

    @Test
    void aLaunchKilledAtAnySyncEndsWithOneReceiptAndTheServiceRunning() throws IOException {
        assertThat(killAtEach("--detach", "fsync", "")).contains("never_started", "promoted");
    }

    @Test
    void aRunKilledAtAnyRenameEndsWithOneReceiptAndTheServiceRunning() throws IOException {
        assertThat(killAtEach("--yes", "/^rename", "")).contains("never_started", "interrupted", "promoted");
    }

    @Test
    void aRunKilledAtAnyStepOfTheJournalEndsWithOneReceiptAndTheServiceRunning() throws IOException {
        Path journal = example.machine().state().resolve("transaction/journal");

        assertThat(killAtEach("--yes", "fsync", journal.toString())).contains("interrupted", "promoted");
    }

    /** Kills the run that has this option at its first such call, its second, and so on. Gives how each request ended. */
    private List<String> killAtEach(String option, String calls, String file) throws IOException {
        List<String> endings = new ArrayList<>();
        Path ended = shell.home().resolve("ended");
        for (int nth = 1; ; nth++) {
            Files.writeString(ended, "");
            Files.writeString(shell.home().resolve("aim"), "%s %s %d %s\n".formatted(option, calls, nth, file));
            String id = "request-" + nth;
            example.notes("remote", id, "1.1.0");
            Sandbox.eventually("the run ends", () -> Files.size(ended) > 0);

            Json receipt = settled(id);
            if (!Files.readString(ended).strip().equals("137")) {
                assertThat(receipt.text("outcome")).as("with no kill").isEqualTo("promoted");
                return endings;
            }
            boolean promoted = receipt.text("outcome").equals("promoted");
            endings.add(promoted ? "promoted" : receipt.text("code"));
            if (promoted) {
                example.goBack();
            }
        }
    }

    private Json settled(String id) throws IOException {
        Sandbox.eventually(
                id + " is reported, or nothing is left to report it",
                () -> example.owesNothing() || shell.processes().isEmpty());
        if (shell.processes().isEmpty()) {
            example.notes("start"); // It may be cut off, by the very recovery that it sets going.
        }
        Json receipt = example.reported(id);
        Sandbox.eventually("only the service is left", () -> shell.processes().size() == 1);
        assertThat(example.serving()).as("after %s", receipt).contains(receipt.text("version"));
        example.notes("--version").says(0, "notes " + receipt.text("version"));
        return receipt;
    }
}
