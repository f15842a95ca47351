package dev.keelson.console;

import com.sun.management.UnixOperatingSystemMXBean;
import java.lang.management.ManagementFactory;

/** How much this process can hold. Past it, machines are turned away, so that the pages and the database keep working. */
final class Capacity {
    /** A held poll takes about 14 kB, and the collector needs room beside it. */
    private static final long BYTES_PER_CONNECTION = 18_000;

    private static final long BYTES_FOR_THE_REST = 128 << 20;

    private Capacity() {}

    /**
     * The rest of the open files are for the database, the site and Java itself, and for the sockets that have been closed,
     * which Java gives back late when it is busy.
     */
    static int connections() {
        long files = ManagementFactory.getOperatingSystemMXBean() instanceof UnixOperatingSystemMXBean unix
                ? unix.getMaxFileDescriptorCount()
                : Integer.MAX_VALUE;
        long memory = (Runtime.getRuntime().maxMemory() - BYTES_FOR_THE_REST) / BYTES_PER_CONNECTION;
        return Math.clamp(Math.min(files - files / 20 - 300, memory), 100, Integer.MAX_VALUE);
    }

    /** The rest of the connections are for operators, receipts and downloads. */
    static int polls() {
        return connections() / 10 * 9;
    }
}
