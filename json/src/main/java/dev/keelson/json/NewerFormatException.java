package dev.keelson.json;

/** A record that a later release wrote. It is not damaged, and must not be treated as if it were. */
public final class NewerFormatException extends MalformedException {
    private static final long serialVersionUID = 1L;

    NewerFormatException(long found, int known) {
        super("it has format " + found + ", and the newest known here is " + known);
    }
}
