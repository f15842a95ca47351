package dev.keelson.e2e.crash;

import static dev.keelson.e2e.harness.Sandbox.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.keelson.e2e.harness.Job;
import dev.keelson.e2e.harness.Machine;
import dev.keelson.e2e.harness.Sandbox;
import dev.keelson.e2e.harness.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A person at a pseudo-terminal, who has typed a command. */
public final class Keyboard {
    public static final String CTRL_C = "\3";
    static final String CTRL_D = "\4";

    private final Path keys;
    private final Job job;

    /** Types {@code curl | sh}. */
    Keyboard(Sandbox sandbox, Machine machine, String arguments) throws IOException {
        this(
                sandbox,
                machine.shell(),
                "curl -fsSL %s/install.sh | sh -s -- %s"
                        .formatted(machine.publisher().url(), arguments));
    }

    public Keyboard(Sandbox sandbox, Shell shell, String command) throws IOException {
        keys = sandbox.directory().resolve("keys");
        // Like an interactive shell, the outer one outlives Ctrl-C.
        String typed = "trap : INT; " + command;
        job = shell.provide("mkfifo", "script")
                .start("mkfifo \"$1\" && exec script -qefc \"$2\" /dev/null 0<>\"$1\"", keys.toString(), typed);
    }

    /** Waits until the screen ends with the prompt, and then types. */
    public Keyboard answer(String prompt, String text) throws IOException {
        eventually("a prompt", () -> job.outputSoFar().endsWith(prompt) || !job.isRunning());
        assertThat(job.outputSoFar()).endsWith(prompt);
        Files.writeString(keys, text);
        return this;
    }

    /** Waits for the end, expects this exit code and last line, and gives all that the terminal was sent. */
    public String ends(int exitCode, String lastLine) throws IOException {
        String screen = job.result().exits(exitCode).output();
        assertThat(screen).endsWith(lastLine + "\r\n");
        return screen;
    }
}
