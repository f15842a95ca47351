package dev.keelson.daemon.wire;

import java.util.List;

/** One line of the wire. An id is a JSON number or string, and is echoed as it came. */
public sealed interface Frame {
    record Request(Payload id, String tag, Payload payload) implements Frame {}

    /** Some of a stream's values. No more are sent until the client's {@link Ack}. */
    record Chunk(Payload requestId, List<Payload> values) implements Frame {}

    record Ack(Payload requestId) implements Frame {}

    record Interrupt(Payload requestId) implements Frame {}

    /** The end of a request. */
    record Exit(Payload requestId, Outcome outcome) implements Frame {}

    record Ping() implements Frame {}

    record Pong() implements Frame {}

    /** Why the daemon is about to close this connection. */
    record Defect(String message) implements Frame {}

    /** A frame of a kind that we have no use for, to be ignored. */
    record Other(String tag) implements Frame {}
}
