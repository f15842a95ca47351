package dev.keelson.daemon;

/** An error that a route declares: a handler throws it, and the client catches it. Any other throw is a defect. */
public final class Failure extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final transient Record error;

    public Failure(Record error) {
        super(error.toString());
        this.error = error;
    }

    public Record error() {
        return error;
    }
}
