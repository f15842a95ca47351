package dev.keelson.console.store;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/** Takes over what another thread has done. */
final class Results {
    private Results() {}

    /** What that thread threw is thrown here as it is, so that a refusal is still answered as one. */
    static <T> T await(CompletableFuture<T> result) {
        try {
            return result.join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }
}
