package dev.keelson.os;

/** How a command that was waited for came to an end. */
public sealed interface Exit {
    /** It ended by itself. */
    record Finished(int code, String output, String errors) implements Exit {}

    /** It was killed at its deadline. */
    record TimedOut() implements Exit {}

    /** It was killed for printing more than {@link Processes#OUTPUT_LIMIT}. */
    record Flooded() implements Exit {}

    default boolean succeeded() {
        return this instanceof Finished finished && finished.code() == 0;
    }
}
