package dev.keelson.console.store;

import java.util.concurrent.Semaphore;
import java.util.function.Supplier;

/**
 * Lets a few callers at a time through to the database. When a whole fleet calls at once it queues here, and not for the
 * connections and the turn that operators and deliveries need too.
 */
public final class Lane {
    private final Semaphore places = new Semaphore(2, true);

    public <T> T pass(Supplier<T> work) {
        places.acquireUninterruptibly();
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
}
