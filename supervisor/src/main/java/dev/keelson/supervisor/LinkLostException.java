package dev.keelson.supervisor;

import java.io.IOException;

/** The link closed or fell silent. The request may or may not have run, and the daemon may or may not have exited. */
public final class LinkLostException extends IOException {
    private static final long serialVersionUID = 1;

    LinkLostException(String reason) {
        super("lost the link to the daemon: " + reason);
    }
}
