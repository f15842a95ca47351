package dev.keelson.installer.fake;

import dev.keelson.os.Clock;
import java.time.Duration;
import java.time.Instant;

/** Time that passes only when someone waits, and then at once. */
public final class VirtualClock implements Clock {
    private static final Instant START = Instant.parse("2026-01-01T00:00:00Z");

    private long nanos;

    @Override
    public Instant now() {
        return START.plusNanos(nanos);
    }

    @Override
    public long nanos() {
        return nanos;
    }

    @Override
    public void sleep(Duration duration) {
        nanos += duration.toNanos();
    }
}
