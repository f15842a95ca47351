package dev.keelson.supervisor;

import java.io.IOException;

/** The daemon failed one request in a way that its route does not declare. The client is still usable. */
public final class DefectException extends IOException {
    private static final long serialVersionUID = 1;

    DefectException(String tag, String reason) {
        super("the daemon failed at " + tag + ": " + reason);
    }
}
