package dev.keelson.e2e.entries;

import static dev.keelson.e2e.example.Example.UPGRADED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.keelson.e2e.crash.Keyboard;
import dev.keelson.e2e.example.Example;
import dev.keelson.e2e.harness.Notes;
import dev.keelson.e2e.harness.Sandbox;
import dev.keelson.e2e.harness.Shell;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Self upgrade on a terminal. */
@Tag("rig")
class SelfUpgradeRigTest {
    private static final String QUESTION = "Upgrade notes 1.0.0 → 1.1.0? [Y/n] ";
    private static final String DECLINED = "Left notes as it is: you chose not to go ahead. Nothing changed.";

    @AutoClose
    private final Sandbox sandbox = new Sandbox();

    @Test
    void theApplicationAsksOnceAndOnlyAYesChangesAnything() throws IOException {
        Example example = Example.installOn(sandbox.machine(Example.SITE.get()).prepared());
        Shell shell = example.machine().shell();
        String script = "curl -fsSL " + example.machine().publisher().url() + "/install.sh | sh";

        for (String command : List.of(script, "notes self upgrade")) {
            ask(shell, command, "n\n").ends(2, DECLINED);
            ask(shell, command, Keyboard.CTRL_C).ends(2, "Left notes as it is: you stopped it. Nothing changed.");
        }
        assertThat(example.receipts("consent", "answered-no")).hasSize(2);
        assertThat(new Keyboard(sandbox, shell, "notes self upgrade --no").ends(2, DECLINED))
                .doesNotContain("?");

        assertThat(ask(shell, "notes self upgrade", "\n").ends(0, UPGRADED)).containsOnlyOnce("?");
        assertThat(example.serving()).isEmpty();

        example.goBack();
        example.notes("start").exits(0);
        ask(shell, "notes self upgrade", "y\n").ends(0, UPGRADED + " It is running.");
        assertThat(example.serving()).contains("1.1.0");
        assertThat(example.receipts("consent", "yes-option")).hasSize(2);

        assertThat(new Keyboard(sandbox, shell, "notes self upgrade")
                        .ends(0, "notes 1.1.0 is up to date. It is running."))
                .doesNotContain("?");
    }

    @Test
    void theRecipeForAnyLanguageAsksToo() throws IOException {
        Notes notes = new Notes(sandbox);
        notes.install("1.0.0");

        ask(notes.machine().shell(), "notes upgrade", "n\n").ends(2, DECLINED);
        ask(notes.machine().shell(), "notes upgrade", "\n").ends(0, UPGRADED);
    }

    private Keyboard ask(Shell shell, String command, String keys) throws IOException {
        return new Keyboard(sandbox, shell, command).answer(QUESTION, keys);
    }
}
