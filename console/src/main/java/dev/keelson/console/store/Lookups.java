package dev.keelson.console.store;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;

/**
 * Answers many callers' questions with one query. Each answer is still read after its question was asked, so unlike a
 * cache's it is never out of date.
 */
public final class Lookups<K, V> {
    /** When questions come in quick succession, the first of a batch waits this long for others. */
    private static final Duration GATHERING = Duration.ofMillis(20);

    private static final int LARGEST = 500;

    private final Function<List<K>, Map<K, V>> query;
    private final Lane lane = new Lane();
    private Batch open = new Batch();
    private long lastAsked = System.nanoTime();

    private final class Batch {
        final List<K> keys = new ArrayList<>();
        final CompletableFuture<Map<K, V>> answers = new CompletableFuture<>();
    }

    public Lookups(Function<List<K>, Map<K, V>> query) {
        this.query = query;
    }

    public Optional<V> find(K key) {
        Batch batch;
        boolean first;
        boolean crowded;
        synchronized (this) {
            if (open.keys.size() == LARGEST) {
                open = new Batch();
            }
            batch = open;
            first = batch.keys.isEmpty();
            batch.keys.add(key);
            crowded = System.nanoTime() - lastAsked < GATHERING.toNanos() / 4;
            lastAsked = System.nanoTime();
        }
        if (first) {
            if (crowded) {
                LockSupport.parkNanos(GATHERING.toNanos());
            }
            answer(batch);
        }
        return Optional.ofNullable(Results.await(batch.answers).get(key));
    }

    private void answer(Batch batch) {
        try {
            batch.answers.complete(lane.pass(() -> query.apply(close(batch))));
        } catch (RuntimeException | Error e) {
            close(batch);
            batch.answers.completeExceptionally(e);
        }
    }

    private synchronized List<K> close(Batch batch) {
        if (open == batch) {
            open = new Batch();
        }
        return batch.keys;
    }
}
