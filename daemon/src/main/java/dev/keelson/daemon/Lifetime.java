package dev.keelson.daemon;

import dev.keelson.os.LiveProcess;
import dev.keelson.os.ProcessId;
import dev.keelson.os.Processes;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;

/** How long a daemon stays when no one stops it. */
public sealed interface Lifetime {
    record Forever() implements Lifetime {}

    record Idle(Duration limit) implements Lifetime {}

    record Bound(ProcessId process) implements Lifetime {}

    static Lifetime forever() {
        return new Forever();
    }

    /** Until no client has been connected for this long. */
    static Lifetime idleFor(Duration limit) {
        if (!limit.isPositive()) {
            throw new IllegalArgumentException("an idle time must be positive, not " + limit);
        }
        return new Idle(limit);
    }

    /** Until the process that has this pid now exits. If none has it, the daemon stops as soon as it has started. */
    static Lifetime boundTo(long pid) throws IOException {
        Optional<ProcessId> found = Processes.local().find(pid).map(LiveProcess::id);
        Optional<String> owner = ProcessHandle.of(pid).flatMap(it -> it.info().user());
        if (found.isEmpty()
                && owner.isPresent()
                && !owner.equals(ProcessHandle.current().info().user())) {
            throw new IOException("cannot be bound to process " + pid + ", which belongs to " + owner.get());
        }
        return new Bound(found.orElse(new ProcessId(pid, "gone")));
    }

    /**
     * Bound to the pid in {@code <prefix>_DAEMON_BIND_PID}, or this lifetime when that is unset.
     *
     * @throws IllegalArgumentException when it is set to anything but a pid, the empty string included
     */
    default Lifetime unlessBound(String prefix, Map<String, String> environment) throws IOException {
        String variable = prefix + "_DAEMON_BIND_PID";
        String pid = environment.get(variable);
        if (pid == null) {
            return this;
        }
        if (!pid.matches("[1-9][0-9]{0,8}")) {
            throw new IllegalArgumentException(variable + " must be a pid, not \"" + pid + "\"");
        }
        return boundTo(Long.parseLong(pid));
    }
}
