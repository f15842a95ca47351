package dev.keelson.fakedisk;

import java.nio.file.Path;

/** One step that changes a machine. The path of a rename is its source. */
public record Effect(Kind kind, Path path) {
    /** What the step does. */
    public enum Kind {
        CREATE,
        WRITE,
        RENAME,
        DELETE,
        SYNC,
        SYNC_DIRECTORY,
        /** A step of another fake, such as a signal, which is counted in the same sequence. */
        OTHER
    }
}
