package dev.keelson.json;

import java.io.IOException;

/** Bytes that are not the record they should be. The message says what is wrong with them. */
public sealed class MalformedException extends IOException permits NewerFormatException {
    private static final long serialVersionUID = 1L;

    public MalformedException(String message) {
        super(message);
    }
}
