package dev.keelson.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/** What running processes have used, as Linux counts it. */
final class Usage {
    private static final double TICKS_A_SECOND = 100;

    private Usage() {}

    /** Processor time, with that of their children that have ended. */
    static double seconds(List<ProcessHandle> processes) throws IOException {
        long ticks = 0;
        for (ProcessHandle process : processes) {
            try {
                String stat = Files.readString(file(process, "stat"));
                String[] afterName = stat.substring(stat.lastIndexOf(')') + 2).split(" ", -1);
                ticks += Arrays.stream(afterName, 11, 15)
                        .mapToLong(Long::parseLong)
                        .sum();
            } catch (NoSuchFileException ended) {
                // Its time has passed to its parent.
            }
        }
        return ticks / TICKS_A_SECOND;
    }

    /** The largest resident set, in MB. */
    static double peak(ProcessHandle process) throws IOException {
        String mark = Files.readAllLines(file(process, "status")).stream()
                .filter(line -> line.startsWith("VmHWM"))
                .findFirst()
                .orElseThrow();
        return Long.parseLong(mark.replaceAll("\\D", "")) * 1024 / 1e6;
    }

    private static Path file(ProcessHandle process, String name) {
        return Path.of("/proc", String.valueOf(process.pid()), name);
    }
}
