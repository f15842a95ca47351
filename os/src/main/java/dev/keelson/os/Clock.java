package dev.keelson.os;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;

/** Time: the wall clock for records, and a monotonic one for deadlines. */
public interface Clock {
    /** Something to wait for. */
    @FunctionalInterface
    interface Condition {
        boolean holds() throws IOException;
    }

    /** Something to try for, such as a lock. */
    @FunctionalInterface
    interface Attempt<T> {
        Optional<T> make() throws IOException;
    }

    static Clock system() {
        return new Clock() {
            @Override
            public Instant now() {
                return Instant.now();
            }

            @Override
            public long nanos() {
                return System.nanoTime();
            }

            @Override
            public void sleep(Duration duration) {
                long end = nanos() + duration.toNanos();
                for (long left = duration.toNanos(); left > 0; left = end - nanos()) {
                    LockSupport.parkNanos(left);
                }
            }
        };
    }

    Instant now();

    /** Monotonic. Only differences mean anything. */
    long nanos();

    void sleep(Duration duration);

    /**
     * Polls until the condition holds, or gives up with false. The pause grows with the time waited, so a quick change
     * is seen at once and a long wait costs little.
     */
    default boolean await(Duration limit, Condition condition) throws IOException {
        return acquire(limit, () -> Optional.of(condition.holds()).filter(holds -> holds))
                .isPresent();
    }

    /** As {@link #await}, for the first attempt that yields something. There is always at least one. */
    default <T> Optional<T> acquire(Duration limit, Attempt<T> attempt) throws IOException {
        long start = nanos();
        while (true) {
            Optional<T> got = attempt.make();
            long waited = nanos() - start;
            if (got.isPresent() || waited >= limit.toNanos()) {
                return got;
            }
            sleep(Duration.ofNanos(Math.clamp(waited / 8, 1_000_000, 250_000_000)));
        }
    }
}
