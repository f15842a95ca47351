package dev.keelson.e2e.example;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keelson.e2e.harness.Job;
import dev.keelson.e2e.harness.Programs;
import dev.keelson.e2e.harness.Sandbox;
import dev.keelson.e2e.harness.Shell;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("slow")
class NotesCommandTest {
    @AutoClose
    private final Sandbox sandbox = new Sandbox();

    private Shell shell;

    @BeforeEach
    void setUp() throws IOException {
        shell = sandbox.shell("Zoë B").provide("readlink").provide("notes", Programs.BUILT.resolve("notes/bin/notes"));
    }

    @Test
    void aChangeToTheSupervisorLeavesTheBuildIdAloneAndAChangeToTheDaemonMovesIt() throws IOException {
        NotesBuild build = NotesBuild.copy(sandbox);
        String id = build.bakedId();

        for (String module : List.of("keelson-supervisor", "notes-client")) {
            assertThat(build.change(module).bakedId()).as(module).isEqualTo(id);
        }
        for (String module : List.of("notes-daemon", "keelson-daemon", "keelson-entries", "keelson-os")) {
            String before = build.bakedId();
            assertThat(build.change(module).bakedId()).as(module).isNotEqualTo(before);
        }
    }

    @Test
    void aClientAdoptsADaemonOfItsOwnBuildAndReplacesAnyOther() throws IOException {
        shell.run("notes add café au lait").says(0, "Added note 1.");
        String first = shell.run("notes status --json").line();
        NotesBuild other = NotesBuild.copy(sandbox).version("2.0.0");
        shell.provide("notes", other.folder().resolve("bin/notes"));

        shell.run("notes list").says(0, "1  café au lait");
        shell.run("notes status --json").says(0, first);

        other.change("notes-daemon");
        shell.run("notes list").says(0, "1  café au lait");
        assertThat(shell.run("notes status --json").json().text("version")).isEqualTo("2.0.0");

        shell.run("notes stop").exits(0);
        shell.run("notes status --json").says(0, "{\"running\":false}");
        assertThat(shell.processes()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"INT", "HUP"})
    void theDaemonOutlivesCtrlCOrAHangUpAtTheClientThatSpawnedIt(String signal) throws IOException {
        Job client = shell.start("exec notes watch");
        Sandbox.eventually(
                "the daemon serves",
                () -> shell.run("notes status --json").line().contains("\"running\":true"));
        String daemon = shell.run("notes status --json").line();

        client.signal(signal).result();

        shell.run("notes status --json").says(0, daemon);
    }

    @Test
    void theLoginIsOwedUntilANameIsGiven() throws IOException {
        assertThat(shell.run("notes login").exits(1).errors()).contains("no name was given");
        shell.run("notes setup --next").says(0, "login");

        shell.run("printf 'Zoë\\r\\n' | notes login").says(0, "Logged in as Zoë.");

        assertThat(shell.run("notes setup --next").exits(0).output()).isEmpty();
    }

    @Test
    void badInputGetsItsReasonAndStoresNothing() throws IOException {
        assertThat(shell.run("notes add \"$1\"", "two\nlines").exits(1).errors())
                .isEqualTo("notes: a note is one line of text, of at most 4096 characters\n");
        assertThat(shell.run("notes lst").exits(2).errors()).startsWith("usage: notes");
        assertThat(shell.run("notes list").exits(0).output()).isEmpty();
    }
}
