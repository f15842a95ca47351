package dev.keelson.daemon;

import java.util.Collection;
import java.util.concurrent.locks.LockSupport;

/**
 * Finds the connections whose reader is stuck in a call, and has each start another. That is what lets a call run on
 * the thread that read it, with no hand-off, while pings are still answered. It sleeps when no calls are made.
 */
final class Relief implements AutoCloseable {
    private static final long TICK_NANOS = 2_000_000;

    private final Collection<Connection> connections;
    private final Thread thread =
            Thread.ofPlatform().daemon().name("daemon-relief").unstarted(this::watch);
    private volatile boolean called;
    private volatile boolean asleep;

    Relief(Collection<Connection> connections) {
        this.connections = connections;
    }

    void start() {
        thread.start();
    }

    /** A reader has just begun a call. */
    void alert() {
        called = true;
        if (asleep) {
            LockSupport.unpark(thread);
        }
    }

    @Override
    public void close() {
        thread.interrupt();
    }

    private void watch() {
        while (!thread.isInterrupted()) {
            called = false;
            boolean calling = false;
            for (Connection connection : connections) {
                calling |= connection.relieveIfStuck();
            }
            LockSupport.parkNanos(TICK_NANOS);
            asleep = !calling;
            if (asleep && !called) {
                LockSupport.park();
            }
            asleep = false;
        }
    }
}
