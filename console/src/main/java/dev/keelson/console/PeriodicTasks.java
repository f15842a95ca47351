package dev.keelson.console;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.slf4j.LoggerFactory;

/**
 * Repeats the console's background tasks, each on a thread of its own. Each round starts afresh from the database, so a
 * round that fails loses nothing.
 */
final class PeriodicTasks implements AutoCloseable {
    private final List<ScheduledExecutorService> timers = new ArrayList<>();

    void every(Duration pause, Runnable work) {
        AtomicBoolean failing = new AtomicBoolean();
        Runnable round = () -> {
            try {
                work.run();
                failing.set(false);
            } catch (RuntimeException e) {
                if (!failing.getAndSet(true)) {
                    LoggerFactory.getLogger(PeriodicTasks.class)
                            .warn("Requests and rollouts must wait: {}", e.toString());
                }
            }
        };
        timers.add(Executors.newSingleThreadScheduledExecutor(
                Thread.ofPlatform().name("periodic-task").daemon().factory()));
        var _ = timers.getLast().scheduleWithFixedDelay(round, 0, pause.toMillis(), TimeUnit.MILLISECONDS);
    }

    @Override
    public void close() {
        timers.forEach(ScheduledExecutorService::close);
    }
}
