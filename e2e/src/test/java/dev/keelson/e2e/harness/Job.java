package dev.keelson.e2e.harness;

import static dev.keelson.e2e.harness.Sandbox.PROCESSES;
import static org.assertj.core.api.Assertions.assertThat;

import dev.keelson.os.LiveProcess;
import dev.keelson.os.Processes.Signal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** A script that has been started. It leads a process group, as a job in a terminal does. */
public final class Job {
    private final Process process;
    private final Path output;
    private final Path errors;

    Job(Process process, Path output, Path errors) {
        this.process = process;
        this.output = output;
        this.errors = errors;
    }

    public boolean isRunning() {
        return process.isAlive();
    }

    public String outputSoFar() throws IOException {
        return Files.readString(output);
    }

    /** Its output and its errors. */
    public String allSoFar() throws IOException {
        return outputSoFar() + Files.readString(errors);
    }

    /** Its processes, without any that have detached. */
    public List<LiveProcess> processes() throws IOException {
        return PROCESSES.list().stream()
                .filter(it -> it.session() == process.pid())
                .toList();
    }

    /** Signals all of it at once: INT is Ctrl-C. */
    public Job signal(String name) throws IOException {
        Process kill = new ProcessBuilder("/bin/sh", "-c", "kill -s " + name + " -- -" + process.pid()).start();
        assertThat(kill.onExit().join().exitValue())
                .as("the job was there to signal")
                .isZero();
        return this;
    }

    /** Kills the installer alone, as the kernel does when memory runs out. The script lives on. */
    public Job killInstaller() throws IOException {
        List<LiveProcess> installers = processes().stream()
                .filter(it -> it.executable().endsWith("java"))
                .toList();
        assertThat(installers).isNotEmpty();
        for (LiveProcess installer : installers) {
            PROCESSES.signal(installer.id(), Signal.KILL);
        }
        return this;
    }

    /** Waits for all of it to end. */
    public Result result() throws IOException {
        return result(Sandbox.PATIENCE);
    }

    public Result result(Duration patience) throws IOException {
        process.onExit()
                .completeOnTimeout(process, patience.toSeconds(), TimeUnit.SECONDS)
                .join();
        assertThat(isRunning()).as("the job is still running").isFalse();
        Sandbox.eventually("the job's children end", () -> processes().isEmpty());
        return new Result(process.exitValue(), outputSoFar(), Files.readString(errors));
    }
}
