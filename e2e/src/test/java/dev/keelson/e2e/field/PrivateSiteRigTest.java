package dev.keelson.e2e.field;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpHandlers;
import com.sun.net.httpserver.SimpleFileServer;
import dev.keelson.e2e.crash.Keyboard;
import dev.keelson.e2e.harness.Machine;
import dev.keelson.e2e.harness.Notes;
import dev.keelson.e2e.harness.Programs;
import dev.keelson.e2e.harness.Result;
import dev.keelson.e2e.harness.Sandbox;
import dev.keelson.e2e.harness.Shell;
import dev.keelson.os.Disk;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A mirror that gives nothing without the token, not even the script. */
@Tag("rig")
class PrivateSiteRigTest {
    private static final String TOKEN = "sesame";
    private static final String VARIABLE = "NOTES_RELEASE_TOKEN";

    @AutoClose
    private final Sandbox sandbox = new Sandbox();

    private Machine machine;
    private Shell shell;
    private String site;

    @BeforeEach
    void newMachine() throws IOException {
        machine = sandbox.machine(Notes.publisher());
        site = sandbox.serve(HttpHandlers.handleOrElse(
                request ->
                        ("Bearer " + TOKEN).equals(request.getRequestHeaders().getFirst("Authorization")),
                SimpleFileServer.createFileHandler(machine.publisher().site()),
                HttpHandlers.of(403, new Headers(), "")));
        shell = machine.shell().provide("stty").export("NOTES_RELEASE_URL", site);
    }

    @Test
    void theTokenIsAskedForOnceARunAndIsNeitherShownNorStored() throws IOException {
        String install = type("sh", "--yes --version 1.0.0")
                .answer(prompt(), TOKEN + "\n")
                .ends(0, "Installed notes 1.0.0.");
        shell.unset("NOTES_RELEASE_URL");
        String upgrade =
                type("sh", "--yes").answer("from 127.0.0.1: ", TOKEN + "\n").ends(0, "Upgraded 1.0.0 → 1.1.0.");

        assertThat(List.of(install, upgrade))
                .allSatisfy(screen ->
                        assertThat(screen).containsOnlyOnce("Access token").doesNotContain(TOKEN));
        shell.run("grep -rl --exclude-dir=kit $1 .", TOKEN).exits(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"dash", "bash", "zsh", "busybox"})
    void ctrlCAtTheQuestionGivesTheTerminalItsEchoBack(String sh) throws IOException {
        shell.provide("ash", Programs.onPath(sh));

        String screen = type("ash", "; stty -a | grep -o '.echo '")
                .answer(prompt(), Keyboard.CTRL_C)
                .ends(0, " echo ");

        assertThat(screen).contains("you stopped it");
        assertThat(machine.state()).doesNotExist();
    }

    @Test
    void aWrongTokenIsNotAskedForAgainAndAnUnattendedRunNotAtAll() throws IOException {
        String line =
                "Could not install notes: the download site wants a valid " + VARIABLE + ". Nothing was installed.";

        type("CI=false sh", "").answer(prompt(), "wrong\n").ends(1, line);

        for (String unattended : List.of("CI=1 sh", "NOTES_NON_INTERACTIVE=1 sh")) {
            assertThat(type(unattended, "").ends(1, line)).doesNotContain("Access token");
        }
        assertThat(machine.install().says(1, line).errors()).isEqualTo("Preparing notes...\n");
    }

    @Test
    void aPrintedStepWorksAndHoldsNoToken() throws IOException {
        shell.export(VARIABLE, TOKEN);
        machine.prepared().install().says(0, "Installed notes 1.1.0.");
        shell.unset(VARIABLE).unset("NOTES_RELEASE_URL");
        Disk.local().deleteTree(machine.state().resolve("releases"));

        String repair = machine.bootstrap("status").exits(3).nextStep();

        new Keyboard(sandbox, shell, repair + " --yes")
                .answer("from 127.0.0.1: ", TOKEN + "\n")
                .ends(0, "Your data was not touched.");

        shell.export(VARIABLE, TOKEN);
        Disk.local().deleteTree(machine.state().resolve("releases"));
        Files.delete(machine.state().resolve("bootstrap"));
        Result broken = machine.install("status").exits(3);
        assertThat(broken.toString()).doesNotContain(TOKEN);
        shell.run(broken.nextStep()).exits(0);
        machine.product("--version").says(0, "notes 1.1.0");
    }

    private String prompt() {
        return "Access token for notes from " + site.substring("http://".length()) + ": ";
    }

    private Keyboard type(String sh, String rest) throws IOException {
        return new Keyboard(
                sandbox,
                shell,
                "curl -fsSL %s/install.sh | %s -s -- %s"
                        .formatted(machine.publisher().url(), sh, rest));
    }
}
