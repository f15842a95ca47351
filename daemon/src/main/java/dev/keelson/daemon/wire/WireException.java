package dev.keelson.daemon.wire;

import java.io.IOException;

/** The peer sent something that this wire does not allow, or we were about to. */
public final class WireException extends IOException {
    private static final long serialVersionUID = 1;

    /** What was wrong with it. */
    public enum Kind {
        NOT_JSON,
        /** JSON, but not the frame or the payload that was due. */
        MISSHAPEN,
        OVERSIZED,
        /** The link closed in the middle of a line. */
        TORN
    }

    private final Kind kind;

    WireException(Kind kind, String message) {
        super(message);
        this.kind = kind;
    }

    public Kind kind() {
        return kind;
    }
}
