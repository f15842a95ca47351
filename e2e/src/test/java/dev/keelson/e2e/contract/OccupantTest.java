package dev.keelson.e2e.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keelson.e2e.harness.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Something else is where the product would go. */
class OccupantTest extends OnOneMachine {
    @Test
    void aLauncherIsMovedAsideOnlyByTheScriptAndTheWayBackRestoresIt() throws IOException {
        String launcher = "#!/bin/sh\nexec echo notes 0.5.0 \"$@\"\n";
        Files.createDirectories(notes.command().getParent());
        Files.writeString(notes.command(), launcher).toFile().setExecutable(true);
        Path older = Files.writeString(notes.command().resolveSibling("notes.old"), "mine too");
        shell.export("NOTES_ENTRY", "remote");
        machine.install("--json").coded(2, "path_occupied");
        assertThat(notes.command()).hasContent(launcher);

        shell.unset("NOTES_ENTRY");
        Result installed = machine.install().exits(0);
        machine.product("--version").says(0, "notes 1.1.0");

        shell.run(installed.wayBack()).exits(0);
        machine.install("uninstall").exits(0);
        assertThat(notes.command()).hasContent(launcher);
        assertThat(older).hasContent("mine too");
    }

    @Test
    void theWayBackRestoresADirectory() throws IOException {
        Path mine = Files.writeString(Files.createDirectories(notes.command()).resolve("monday"), "mine");

        Result installed = machine.install().exits(0);
        machine.product("--version").says(0, "notes 1.1.0");

        shell.run(installed.wayBack()).exits(0);
        assertThat(mine).hasContent("mine");
    }

    @Test
    void aCopyThatAnotherManagerOwnsHoldsTheRunAndNamesItsUpdate() throws IOException {
        notes.copyByHand("0.5.0");
        Path module = Files.createDirectories(machine.home().resolve("lib/node_modules/@acme/notes"));
        Path owned = Files.move(notes.command(), module.resolve("cli"));
        Files.createSymbolicLink(notes.command(), owned);

        Result held = machine.install().exits(2);

        assertThat(held.line()).contains(notes.command() + " is managed by npm. Nothing changed.");
        assertThat(held.nextStep()).isEqualTo("npm update -g @acme/notes");
        assertThat(notes.command().toRealPath()).isEqualTo(owned);
    }

    @Test
    void thePersonsFilesInTheStateDirectoryOutlastEveryCommand() throws IOException {
        List<String> mine = List.of("mine", "releases/mine", "downloads/mine", "manifests/mine", "kit/mine");
        for (String name : mine) {
            Files.createDirectories(machine.state().resolve(name).getParent());
            Files.writeString(machine.state().resolve(name), "mine");
        }

        machine.install().says(0, "Installed notes 1.1.0.");
        machine.install("uninstall").exits(0);

        assertThat(mine)
                .allSatisfy(name -> assertThat(machine.state().resolve(name)).hasContent("mine"));
    }
}
