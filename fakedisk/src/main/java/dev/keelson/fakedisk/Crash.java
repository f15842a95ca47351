package dev.keelson.fakedisk;

/** The death of the program under test. It has no stack trace, because a simulation throws a great many. */
public final class Crash extends Error {
    private static final long serialVersionUID = 1L;

    public Crash(Effect at) {
        super("crashed at " + at, null, false, false);
    }
}
