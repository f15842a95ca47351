package dev.keelson.fakedisk;

import java.io.IOException;

/** Stands between a program and each of its effects. Reading is no effect. */
@FunctionalInterface
public interface Hook {
    Hook NONE = (_, step) -> step.take();

    /** Makes an effect happen. */
    @FunctionalInterface
    interface Step {
        void take() throws IOException;
    }

    /** Takes the step once, or throws. It may also do both. */
    void around(Effect effect, Step step) throws IOException;
}
