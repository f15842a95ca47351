package dev.keelson.e2e.crash;

import static dev.keelson.e2e.harness.Sandbox.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.InstanceOfAssertFactories.STRING;

import dev.keelson.e2e.harness.Job;
import dev.keelson.e2e.harness.Result;
import dev.keelson.e2e.harness.Sandbox;
import dev.keelson.json.Json;
import dev.keelson.os.LiveProcess;
import dev.keelson.os.Processes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Runs an upgrade under strace, to list its calls, to pause it, or to kill it. The installer's own code is unchanged. */
final class Tracer {
    /** It stands in for the runtime's {@code java}, and keeps the script's retry waiting until the test has had a look. */
    private static final String JAVA = """
            #!/bin/sh
            if [ -f "$TRACER/options" ]; then
                read -r options <"$TRACER/options" && rm "$TRACER/options" && set -f
                exec strace -D -I1 -f -y -b execve -q -o "$TRACER/trace" $options "$0.real" "$@"
            fi
            case $* in *keelson.retry=true*)
                : >"$TRACER/died"
                while [ -e "$TRACER/hold" ]; do sleep 0.02; done
            esac
            exec "$0.real" "$@"
            """;

    private final Tick tick;
    private final Path directory;
    private final int receipts;

    /** An upgrade whose installer is stopped, and no longer traced. */
    private record Paused(Job job, long pid) {}

    /** Takes over a machine on which the old version runs. Each upgrade starts from the machine as it is now. */
    Tracer(Sandbox sandbox, Tick tick) throws IOException {
        this.tick = tick;
        directory = sandbox.directory();
        tick.shell().provide("strace").export("TRACER", directory.toString());
        tick.machine().replaceJava(JAVA);
        tick.machine().install("--version", Tick.OLD).exits(0);
        tick.snapshot();
        receipts = tick.receipts().size();
    }

    int receiptsAtTheStart() {
        return receipts;
    }

    /** Every call of an upgrade that nothing disturbs. */
    List<Call> calls() throws IOException {
        start("-e trace=" + Call.TRACED).result().says(0, Tick.UPGRADED);
        List<Call> calls = Call.in(trace());
        assertThat(calls).doesNotHaveDuplicates().extracting(Call::kind).contains(Call.Kind.values());
        return calls;
    }

    /** Gives a job that goes on when it is sent CONT. */
    Job pauseAfter(Call rename) throws IOException {
        return pauseAfterRenames(rename.renames() + 1).job();
    }

    private Paused pauseAfterRenames(int count) throws IOException {
        Job job = start("-e trace=/^rename -e inject=/^rename:signal=STOP:when=" + count);
        eventually("the installer stops", () -> traceHolds("stopped by SIGSTOP") || !job.isRunning());
        assertThat(Call.in(trace())).as("renames before the pause").hasSize(count);
        long pid = process(job, "java.real").orElseThrow().id().pid();
        Processes.local().signal(process(job, "strace").orElseThrow().id(), Processes.Signal.TERMINATE);
        eventually("strace lets go", () -> process(job, "strace").isEmpty());
        return new Paused(job, pid);
    }

    /** Kills the installer as it enters the call, and proves it. The job is its script, which waits to retry. */
    Job killAt(Call call) throws IOException {
        Job job;
        if (call.renames() == 0) {
            job = start(aimAt(call));
        } else {
            Paused paused = pauseAfterRenames(call.renames());
            job = paused.job();
            Job strace = tick.shell()
                    .start(
                            "set -f; exec strace -f -y -b execve -o \"$TRACER/trace\" $1 2>&1",
                            aimAt(call) + " -p " + paused.pid());
            eventually("strace attaches", () -> strace.outputSoFar().contains("attached") || !strace.isRunning());
            job.signal("CONT");
        }
        eventually("the installer dies", () -> Files.exists(directory.resolve("died")) || !job.isRunning());
        assertThat(job.outputSoFar())
                .as("what an installer said that should have died at %s", call)
                .isEmpty();
        eventually("strace sees the kill", () -> traceHolds("killed by SIGKILL"));
        assertDiedIn(call, trace());
        return job;
    }

    /** Lets the script of a killed installer go on to its retry. */
    Result retry(Job job) throws IOException {
        Files.delete(directory.resolve("hold"));
        return job.result();
    }

    /** strace may print the fatal call again for each thread that dies with it, so only the calls that returned count. */
    private void assertDiedIn(Call call, List<String> trace) throws IOException {
        assertThat(trace)
                .as("the calls that returned before %s", call)
                .filteredOn(line -> line.matches(".*\\) += -?\\d.*"))
                .hasSize(call.nth() - 1);
        assertThat(trace)
                .as("the calls up to %s", call)
                .filteredOn(line -> line.matches("\\d+ +\\w+\\(.*"))
                .element(call.nth() - 1, STRING)
                .contains(file(call));
    }

    private String aimAt(Call call) throws IOException {
        String only = call.kind() == Call.Kind.SYNC ? " -P " + file(call) : "";
        return "-e trace=%1$s -e inject=%1$s:signal=KILL:when=%2$d%3$s"
                .formatted(call.kind().systemCalls, call.nth(), only);
    }

    private String file(Call call) throws IOException {
        if (!call.file().contains(Call.RELEASE)) {
            return call.file();
        }
        Json operation = Json.parse(Files.readAllBytes(tick.machine().state().resolve("operation.json")));
        return call.file().replace(Call.RELEASE, operation.text("release"));
    }

    /** The id is fixed, because a receipt's file is named after it. */
    private Job start(String options) throws IOException {
        tick.restore();
        Files.deleteIfExists(directory.resolve("died"));
        Files.writeString(directory.resolve("hold"), "");
        Files.writeString(directory.resolve("trace"), "");
        Files.writeString(directory.resolve("options"), options + "\n");
        return tick.shell()
                .start(
                        "sync -f . && curl -fsSL \"$1/install.sh\" | TICK_OPERATION_ID=traced sh",
                        tick.machine().publisher().url());
    }

    private static Optional<LiveProcess> process(Job job, String program) throws IOException {
        return job.processes().stream()
                .filter(it -> it.executable().endsWith(program))
                .findFirst();
    }

    private boolean traceHolds(String text) throws IOException {
        return trace().stream().anyMatch(line -> line.contains(text));
    }

    private List<String> trace() throws IOException {
        return Files.readAllLines(directory.resolve("trace"));
    }
}
