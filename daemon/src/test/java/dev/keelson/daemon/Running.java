package dev.keelson.daemon;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.IOException;
import java.util.concurrent.CompletableFuture;

/** A daemon that serves on a thread of the test's own process. */
final class Running implements AutoCloseable {
    private final CompletableFuture<DaemonExit> exit = new CompletableFuture<>();
    private final Home home;
    private final Thread thread;

    Running(DaemonSpec spec) throws Exception {
        CompletableFuture<Boolean> ready = new CompletableFuture<>();
        spec.onReady(() -> ready.complete(true));
        home = spec.home;
        thread = Thread.ofPlatform().daemon().start(() -> exit.complete(Daemon.run(spec)));
        if (CompletableFuture.anyOf(ready, exit).get(30, SECONDS) instanceof DaemonExit early && !ready.isDone()) {
            throw new AssertionError(early);
        }
    }

    Line dial() throws IOException {
        return new Line(home);
    }

    boolean hasEnded() {
        return exit.isDone();
    }

    DaemonExit exit() throws Exception {
        return exit.get(30, SECONDS);
    }

    @Override
    public void close() throws Exception {
        thread.interrupt();
        exit();
    }
}
