package dev.keelson.e2e.crash;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keelson.e2e.harness.Publisher;
import dev.keelson.e2e.harness.Sandbox;
import dev.keelson.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Attended runs of {@code curl | sh}, on a real pseudo-terminal. */
@Tag("rig")
@ExtendWith(TickSite.class)
class TerminalRigTest {
    private static final String INSTALL = "Install tick 2.0.0? [Y/n] ";
    private static final String UPGRADE = "Upgrade tick 1.0.0 → 2.0.0? [Y/n] ";
    private static final String REPAIR = "and cannot be undone. Your data is not touched. [y/N] ";
    private static final String NAME = "Your name: ";

    @AutoClose
    private final Sandbox sandbox = new Sandbox();

    private Tick tick;

    @BeforeEach
    void newMachine(Publisher publisher) throws IOException {
        tick = new Tick(sandbox, publisher);
    }

    @ParameterizedTest
    @ValueSource(strings = {"y\n", "\n"})
    void yesOrEnterUpgradesAfterOneQuestionAndTheReceiptSaysWhoAgreed(String keys) throws IOException {
        tick.runOldVersion();

        String screen = type("").answer(UPGRADE, keys).ends(0, Tick.UPGRADED);

        assertThat(screen).containsOnlyOnce("?");
        Json receipt = receiptWith("answered-yes");
        assertThat(receipt.text("outcome")).isEqualTo("promoted");
        assertThat(receipt.text("approvedBy")).isEqualTo(System.getProperty("user.name"));
        assertThat(tick.serving()).contains(Tick.NEW);
    }

    @ParameterizedTest
    @ValueSource(strings = {"n\n", Keyboard.CTRL_D})
    void noOrTheEndOfInputChangesNothingAndIsInTheReceipt(String keys) throws IOException {
        tick.runOldVersion();

        type("").answer(UPGRADE, keys).ends(2, "Nothing changed.");

        Json receipt = receiptWith("answered-no");
        assertThat(receipt.text("code")).isEqualTo("declined");
        assertThat(receipt.text("approvedBy")).isEqualTo(System.getProperty("user.name"));
        assertUntouched();
    }

    @Test
    void ctrlCAtTheQuestionChangesNothingAndIsNotAskedAgain() throws IOException {
        tick.runOldVersion();

        String screen = type("").answer(UPGRADE, Keyboard.CTRL_C).ends(2, "Nothing changed.");

        assertThat(screen).containsOnlyOnce(UPGRADE).containsOnlyOnce("Left tick as it is");
        assertUntouched();
        tick.assertConverged(tick.machine().install().says(0, Tick.UPGRADED), true);
    }

    @Test
    void theYesOptionAsksNothingAndTheProgressBarIsErasedBeforeTheLine() throws IOException {
        tick.runOldVersion();
        tick.shell().export("TICK_APPROVED_BY", "the night shift");

        String screen = type("--yes").ends(0, Tick.UPGRADED);

        assertThat(screen)
                .matches("Downloading tick 2.0.0...\r\n(\r\\[[#-]{30}] \\d+% of 1.5 MB)+\r {40,}\rUpgraded .*\r\n");
        assertThat(receiptWith("yes-option").text("approvedBy")).isEqualTo("the night shift");
    }

    @Test
    void firstSetupRunsOnTheTerminalAndThenTheServiceStarts() throws IOException {
        type("").answer(INSTALL, "y\n").answer(NAME, "mine\n").ends(0, "Installed tick 2.0.0. It is running.");

        assertThat(tick.events()).containsExactly("login", "start 2.0.0");
        assertThat(tick.serving()).contains(tick.wholeVersion());
        assertThat(receiptWith("answered-yes").flag("running")).isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"nobody\n", "\n", Keyboard.CTRL_C})
    void aSetupThatFailsIsDeclinedOrIsInterruptedLeavesAUsableInstallation(String keys) throws IOException {
        type("").answer(INSTALL, "y\n").answer(NAME, keys).ends(0, "Installed tick 2.0.0. Next: run tick login.");

        assertThat(tick.events()).isEmpty();
        tick.machine().bootstrap("status").says(0, "tick 2.0.0 is installed. Next: run tick login.");
    }

    @Test
    void theRepairQuestionDefaultsToNo() throws IOException {
        tick.runOldVersion();
        Path slot = Files.writeString(tick.machine().state().resolve("transaction/stable"), "damaged");

        assertThat(type("").answer(REPAIR, "\n").ends(3, ".")).contains("tick needs repair: ");
        assertThat(slot).hasContent("damaged");
        assertUntouched();

        type("").answer(REPAIR, "y\n")
                .ends(0, "Repaired tick by reinstalling 2.0.0. Your data was not touched. It is running.");
        assertThat(tick.serving()).contains(tick.wholeVersion()).contains(Tick.NEW);
    }

    private Keyboard type(String arguments) throws IOException {
        return new Keyboard(sandbox, tick.machine(), arguments);
    }

    private Json receiptWith(String consent) throws IOException {
        for (Json receipt : tick.receipts()) {
            if (receipt.text("consent").equals(consent)) {
                return receipt;
            }
        }
        throw new AssertionError("No receipt says " + consent + ": " + tick.receipts());
    }

    private void assertUntouched() throws IOException {
        assertThat(tick.events()).containsExactly("start " + Tick.OLD);
        assertThat(tick.serving()).contains(tick.wholeVersion()).contains(Tick.OLD);
    }
}
