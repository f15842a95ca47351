package dev.keelson.e2e.example;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keelson.e2e.harness.Job;
import dev.keelson.e2e.harness.Machine;
import dev.keelson.e2e.harness.Publisher;
import dev.keelson.e2e.harness.Sandbox;
import dev.keelson.e2e.harness.Shell;
import dev.keelson.os.LiveProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class NotesUpgradeTest {
    private static final String KEEP_ADDING =
            "n=0; until [ -e enough ]; do n=$((n + 1)); notes add note $n || exit; done";

    @AutoClose
    private final Sandbox sandbox = new Sandbox();

    @Test
    void anUpgradeUnderAWatchLosesNoNoteAndTheOldClientNeverBringsTheOldDaemonBack() throws IOException {
        Publisher publisher = NotesBuild.newPublisher(sandbox);
        Machine machine = sandbox.machine(publisher).prepared();
        Shell shell = machine.shell().provide("readlink");
        NotesBuild build = NotesBuild.copy(sandbox);
        publisher.release("1.0.0", build.version("1.0.0").folder());
        machine.install().says(0, "Installed notes 1.0.0. Next: run notes login.");
        publisher.release("1.1.0", build.version("1.1.0").change("notes-daemon").folder());
        Job watch = shell.start("exec notes watch");
        Job adding = shell.start(KEEP_ADDING);
        awaitMore(watch);
        Path oldJava = daemon(shell).executable();
        assertThat(Files.readString(Path.of("/proc/" + daemon(shell).id().pid() + "/maps")))
                .as("the class cache holds once it is installed")
                .contains("notes.aot");

        assertThat(machine.install().exits(0).line()).startsWith("Upgraded 1.0.0 → 1.1.0. It is running.");

        String upgraded = machine.product("status", "--json").line();
        awaitMore(watch);
        Files.createFile(machine.home().resolve("enough"));
        int acknowledged = (int) adding.result().exits(0).output().lines().count();
        List<String> notes = IntStream.rangeClosed(1, acknowledged)
                .mapToObj(n -> n + "  note " + n)
                .toList();
        assertThat(machine.product("list").exits(0).output().lines()).isEqualTo(notes);
        Sandbox.eventually("the watch catches up", () -> watch.outputSoFar().endsWith(notes.getLast() + "\n"));
        assertThat(watch.outputSoFar().lines()).isEqualTo(notes);
        assertThat(machine.product("status", "--json").line()).contains("1.1.0").isEqualTo(upgraded);

        // Now only the old client is there to start a daemon.
        shell.run("kill -9 " + daemon(shell).id().pid()).exits(0);
        Sandbox.eventually("the watch starts a daemon", () -> {
            String status = machine.product("status", "--json").output().strip();
            return status.contains("\"running\":true") && !status.equals(upgraded);
        });
        assertThat(watch.processes()).map(LiveProcess::executable).containsExactly(oldJava);
        assertThat(daemon(shell).executable()).isNotEqualTo(oldJava);
        assertThat(machine.product("status", "--json").json().text("version")).isEqualTo("1.1.0");
    }

    private static void awaitMore(Job watch) throws IOException {
        int before = watch.outputSoFar().length();
        Sandbox.eventually(
                "the watch shows another note", () -> watch.outputSoFar().length() > before || !watch.isRunning());
        assertThat(watch.isRunning()).as("the watch carries on").isTrue();
    }

    private static LiveProcess daemon(Shell shell) throws IOException {
        List<LiveProcess> daemons = shell.processes().stream()
                .filter(process -> process.arguments().contains("serve"))
                .toList();
        assertThat(daemons).hasSize(1);
        return daemons.getFirst();
    }
}
