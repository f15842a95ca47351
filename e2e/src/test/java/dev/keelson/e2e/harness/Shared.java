package dev.keelson.e2e.harness;

import java.io.IOException;
import java.io.UncheckedIOException;
import org.jspecify.annotations.Nullable;

/** A fixture that is made once, when a test first asks for it, and lasts until the tests end. No test may change it. */
public final class Shared<T> {
    public interface Recipe<T> {
        T make(Sandbox sandbox) throws IOException;
    }

    private final Recipe<T> recipe;
    private @Nullable T made;

    public Shared(Recipe<T> recipe) {
        this.recipe = recipe;
    }

    public synchronized T get() throws IOException {
        if (made == null) {
            Sandbox sandbox = new Sandbox();
            Runtime.getRuntime().addShutdownHook(new Thread(() -> close(sandbox)));
            made = recipe.make(sandbox);
        }
        return made;
    }

    private static void close(Sandbox sandbox) {
        try {
            sandbox.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
