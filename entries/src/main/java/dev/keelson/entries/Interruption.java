package dev.keelson.entries;

import java.io.IOException;
import java.util.function.IntSupplier;

/** Gives Ctrl-C an outcome. Left to itself, the JVM would exit 130 without a word. */
final class Interruption {
    interface Wait<T> {
        T result() throws IOException;
    }

    private Interruption() {}

    /** If a signal ends the process during the wait, it exits with the code that {@code lastWord} gives. */
    static <T> T during(Wait<T> wait, IntSupplier lastWord) throws IOException {
        Runtime runtime = Runtime.getRuntime();
        Thread hook = new Thread(() -> runtime.halt(lastWord.getAsInt()));
        runtime.addShutdownHook(hook);
        try {
            return wait.result();
        } finally {
            try {
                runtime.removeShutdownHook(hook);
            } catch (IllegalStateException shuttingDown) {
                // The hook is running, and ends the process.
            }
        }
    }
}
