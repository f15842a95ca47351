package dev.keelson.e2e.entries;

import static dev.keelson.e2e.example.Example.UPGRADED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.keelson.e2e.example.Example;
import dev.keelson.e2e.harness.Sandbox;
import dev.keelson.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The entries library, as the Java example uses it, with no terminal. */
@Tag("rig")
class JavaEntriesRigTest {
    @AutoClose
    private final Sandbox sandbox = new Sandbox();

    private Example example;

    @BeforeEach
    void runOldVersion() throws IOException {
        example = Example.installOn(
                sandbox.machine(Example.SITE.get(), "Zoë O'Neil").prepared());
        example.notes("start").exits(0);
    }

    @Test
    void selfUpgradeSaysWhatTheScriptWouldWhetherItFailsRollsBackOrSucceeds() throws IOException {
        example.notes("self", "check")
                .says(
                        0,
                        "notes 1.1.0 is available, and 1.0.0 is installed. It is running. To get it, run notes self upgrade.");
        example.notes("self", "upgrade", "--version", "9.0.0")
                .says(1, example.machine().install("--version", "9.0.0").line());
        example.notes("self", "upgrade", "--channel", "none-such")
                .says(1, example.machine().install("--channel", "none-such").line());

        Files.createFile(example.flaw());
        example.notes("self", "upgrade").says(1, example.machine().install().line());
        assertThat(example.receipts("outcome", "rolled-back")).hasSize(2);

        Files.delete(example.flaw());
        example.notes("self", "upgrade").says(0, UPGRADED + " It is running.");
        assertThat(example.serving()).contains("1.1.0");
        Json receipt = example.receipts("outcome", "promoted").getFirst();
        assertThat(receipt.text("entry")).isEqualTo("self");
        assertThat(receipt.text("consent")).isEqualTo("unattended");
    }

    @Test
    void aRemoteRequestRunsOnceIsReportedByTheNewDaemonAndItsIdStaysText() throws IOException {
        String id = "--channel=$(date>ran);`date>ran`'\"../x";

        example.notes("remote", id, "1.1.0").says(0, "The upgrade of notes to 1.1.0 is under way.");
        example.notes("remote", id, "1.1.0").exits(0);

        Json receipt = example.reported(id);
        assertThat(receipt.text("line")).isEqualTo(UPGRADED + " It is running.");
        assertThat(receipt.text("entry")).isEqualTo("remote");
        assertThat(receipt.text("approvedBy")).isEqualTo("Zoe");
        String daemon = example.notes("status", "--json").line();
        example.notes("remote", id, "1.1.0").says(0, "Earlier: " + receipt.text("line"));
        assertThat(example.notes("status", "--json").line()).contains("1.1.0").isEqualTo(daemon);
        assertThat(example.machine().shell().run("find . -name ran").output()).isEmpty();
    }
}
