package dev.keelson.bench;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;

/** A client that connects every 3 ms, and keeps the longest time for which it was refused during each trial. */
final class Gap {
    private final int port;
    private final List<Double> gaps = new ArrayList<>();

    Gap(int port) {
        this.port = port;
    }

    /** Gives the trial's own figure. */
    double during(Table.Trial trial) throws IOException {
        AtomicBoolean over = new AtomicBoolean();
        CompletableFuture<Double> longest =
                CompletableFuture.supplyAsync(() -> watch(over), Thread.ofPlatform()::start);
        try {
            return trial.run();
        } finally {
            over.set(true);
            gaps.add(longest.join());
        }
    }

    double median() {
        return Table.median(gaps.stream().mapToDouble(Double::doubleValue).toArray());
    }

    private double watch(AtomicBoolean over) {
        long accepted = System.nanoTime();
        long longest = 0;
        for (boolean refused = false; !over.get() || (refused && longest < 5e9); LockSupport.parkNanos(3_000_000)) {
            boolean wasRefused = refused;
            try (Socket _ = new Socket(InetAddress.getLoopbackAddress(), port)) {
                refused = false;
            } catch (IOException e) {
                refused = true;
            }
            longest = Math.max(longest, refused || wasRefused ? System.nanoTime() - accepted : 0);
            accepted = refused ? accepted : System.nanoTime();
        }
        return longest / 1e6;
    }
}
