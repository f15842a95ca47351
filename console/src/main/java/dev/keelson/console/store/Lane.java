package dev.keelson.console.store;

import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/**
 * Lets a few callers at a time through to the database. When a whole fleet calls at once it queues here, and not for the
 * connections and the turn that operators and deliveries need too.
 */
public final class Lane {
    /** A machine gives up after 40 seconds, of which a poll is held for 25, so a longer wait would only let the queue grow. */
    private static final Duration PATIENCE = Duration.ofSeconds(14);

    private final Semaphore places = new Semaphore(2, true);

    public <T> T pass(Supplier<T> work) {
        if (!enter()) {
            throw Refusal.busy("The console is too busy, or its database is slow.");
        }
        try {
            return work.get();
        } finally {
            places.release();
        }
    }

    public void run(Runnable work) {
        pass(() -> {
            work.run();
            return true;
        });
    }

    private boolean enter() {
        try {
            return places.tryAcquire(PATIENCE.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }
}
