package dev.keelson.bench;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/** Starts the processes that the simulated machines live in, and gathers what the machines tell. */
final class SimulatedFleet implements AutoCloseable {
    /**
     * A process may be allowed only 20,000 open files. Each has an enrolment token of its own, and this also keeps that
     * token within its 12,000 enrolments a minute on each console.
     */
    private static final int MOST_IN_A_PROCESS = 15_000;

    private static final Duration PATIENCE = Duration.ofMinutes(10);

    /**
     * One carrier thread and the quick compiler spare the processors. A small young generation keeps pauses short, and the
     * heap has room enough that a full collection, which would count as a late delivery, is rare.
     */
    private static final String JAVA = "exec \"$JAVA_HOME/bin/java\" -XX:+UseSerialGC -Xms1g -Xmx1g -Xmn16m"
            + " -XX:TieredStopAtLevel=1 -XX:-UsePerfData -Djdk.virtualThreadScheduler.parallelism=1 \"$@\"";

    interface Condition {
        boolean holds() throws IOException;
    }

    private final List<Process> processes = new ArrayList<>();
    private final FleetLog log = new FleetLog();

    void start(Account host, int machines, int firstPort, int secondPort) throws IOException {
        int count = Math.max(2, Math.ceilDiv(machines, MOST_IN_A_PROCESS));
        for (int i = 0; i < count; i++) {
            String name = "rack" + i;
            String enrolment = host.run("keelson console token --enrolment " + name);
            Process process = host.start(
                    "sh",
                    "-c",
                    JAVA,
                    "sh",
                    "-cp",
                    classPath(),
                    MachineProcess.class.getName(),
                    name,
                    String.valueOf((machines + i) / count),
                    enrolment,
                    String.valueOf(firstPort),
                    String.valueOf(secondPort));
            processes.add(process);
            Thread.ofPlatform()
                    .daemon()
                    .start(() -> process.inputReader()
                            .lines()
                            .map(MachineEvent::parse)
                            .forEach(log::add));
        }
    }

    FleetLog log() {
        return log;
    }

    List<ProcessHandle> processes() {
        return processes.stream().map(Process::toHandle).toList();
    }

    /** Waits, and fails at once if a machine has. */
    void await(String what, Duration glance, Condition condition) throws IOException, InterruptedException {
        long start = System.nanoTime();
        while (true) {
            if (!processes.stream().allMatch(Process::isAlive)) {
                throw new IOException("a process of simulated machines ended before " + what);
            }
            if (condition.holds()) {
                return;
            }
            if (System.nanoTime() - start > PATIENCE.toNanos()) {
                throw new IOException(PATIENCE.toMinutes() + " minutes passed before " + what);
            }
            Thread.sleep(glance);
        }
    }

    @Override
    public void close() {
        for (Process process : processes) {
            // Through the handle, which leaves the output open for its reader to finish.
            process.toHandle().destroyForcibly();
            process.onExit().join();
        }
    }

    private static String classPath() {
        return Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator, -1))
                .map(entry -> Path.of(entry).toAbsolutePath().toString())
                .collect(Collectors.joining(File.pathSeparator));
    }
}
