package dev.keelson.release;

import dev.keelson.os.Clock;
import java.time.Duration;
import java.time.Instant;

/** Moves only when somebody sleeps. */
final class StillClock implements Clock {
    static final Instant START = Instant.parse("2026-06-01T00:00:00Z");

    Duration slept = Duration.ZERO;

    @Override
    public Instant now() {
        return START.plus(slept);
    }

    @Override
    public long nanos() {
        return slept.toNanos();
    }

    @Override
    public void sleep(Duration duration) {
        slept = slept.plus(duration);
    }
}
