package dev.keelson.daemon.wire;

import static dev.keelson.daemon.wire.Payload.JSON;

import java.io.OutputStream;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectReader;

/** Frames to JSON and back. The order of the fields that it writes is part of the frozen wire. */
final class Codec {
    private static final String TAG = "_tag";
    private static final String REQUEST_ID = "requestId";
    private static final String UNKNOWN_ROUTE = "Unknown request tag: ";
    private static final ObjectReader TREES = JSON.readerFor(JsonNode.class);

    private Codec() {}

    static Frame decode(byte[] bytes, int offset, int length) throws WireException {
        JsonNode frame;
        try {
            frame = TREES.readValue(bytes, offset, length);
        } catch (JacksonException e) {
            throw new WireException(WireException.Kind.NOT_JSON, "a line is not JSON: " + e.getOriginalMessage());
        }
        String tag = text(frame, TAG);
        return switch (tag) {
            case "Request" -> new Frame.Request(id(frame, "id"), text(frame, "tag"), value(frame, "payload"));
            case "Chunk" ->
                new Frame.Chunk(
                        id(frame, REQUEST_ID),
                        frame.path("values").valueStream().map(Payload::new).toList());
            case "Ack" -> new Frame.Ack(id(frame, REQUEST_ID));
            case "Interrupt" -> new Frame.Interrupt(id(frame, REQUEST_ID));
            case "Exit" -> new Frame.Exit(id(frame, REQUEST_ID), outcome(frame.path("exit")));
            case "Ping" -> new Frame.Ping();
            case "Pong" -> new Frame.Pong();
            case "Defect" -> new Frame.Defect(message(frame.path("defect")));
            default -> new Frame.Other(tag);
        };
    }

    static void encode(Frame frame, OutputStream line) {
        try (JsonGenerator out = JSON.createGenerator(line)) {
            switch (frame) {
                case Frame.Request(Payload id, String tag, Payload payload) -> {
                    put(open(out, "Request"), "id", id).writeStringProperty("tag", tag);
                    put(out, "payload", payload)
                            .writeArrayPropertyStart("headers")
                            .writeEndArray();
                }
                case Frame.Chunk chunk -> {
                    put(open(out, "Chunk"), REQUEST_ID, chunk.requestId()).writeArrayPropertyStart("values");
                    chunk.values().forEach(value -> out.writePOJO(value.node));
                    out.writeEndArray();
                }
                case Frame.Ack(Payload id) -> put(open(out, "Ack"), REQUEST_ID, id);
                case Frame.Interrupt(Payload id) -> put(open(out, "Interrupt"), REQUEST_ID, id);
                case Frame.Exit(Payload id, Outcome outcome) ->
                    exit(put(open(out, "Exit"), REQUEST_ID, id).writeName("exit"), outcome);
                case Frame.Ping _ -> open(out, "Ping");
                case Frame.Pong _ -> open(out, "Pong");
                case Frame.Defect(String message) -> defect(open(out, "Defect"), message);
                case Frame.Other(String tag) -> open(out, tag);
            }
            out.writeEndObject().writeRaw('\n');
        }
    }

    private static void exit(JsonGenerator out, Outcome outcome) {
        switch (outcome) {
            case Outcome.Success(Payload value) -> put(open(out, "Success"), "value", value);
            case Outcome.Fail(Payload error) -> put(cause(out, "Fail"), "error", error);
            case Outcome.Die(String message) -> defect(cause(out, "Die"), message);
            case Outcome.UnknownRoute(String tag) ->
                cause(out, "Die").writeStringProperty("defect", UNKNOWN_ROUTE + tag);
            case Outcome.Interrupted _ -> cause(out, "Interrupt");
        }
        if (!(outcome instanceof Outcome.Success)) {
            out.writeEndObject().writeEndArray();
        }
        out.writeEndObject();
    }

    private static Outcome outcome(JsonNode exit) throws WireException {
        if (text(exit, TAG).equals("Success")) {
            return new Outcome.Success(value(exit, "value"));
        }
        JsonNode cause = exit.path("cause").path(0);
        String bare = cause.path("defect").isString() ? message(cause.path("defect")) : "";
        return switch (text(cause, TAG)) {
            case "Fail" -> new Outcome.Fail(value(cause, "error"));
            case "Interrupt" -> new Outcome.Interrupted();
            default ->
                bare.startsWith(UNKNOWN_ROUTE)
                        ? new Outcome.UnknownRoute(bare.substring(UNKNOWN_ROUTE.length()))
                        : new Outcome.Die(message(cause.path("defect")));
        };
    }

    private static JsonGenerator open(JsonGenerator out, String tag) {
        return out.writeStartObject().writeStringProperty(TAG, tag);
    }

    private static JsonGenerator cause(JsonGenerator out, String tag) {
        return open(open(out, "Failure").writeArrayPropertyStart("cause"), tag);
    }

    private static JsonGenerator put(JsonGenerator out, String name, Payload value) {
        return out.writePOJOProperty(name, value.node);
    }

    private static void defect(JsonGenerator out, String message) {
        out.writeObjectPropertyStart("defect")
                .writeStringProperty("name", "Error")
                .writeStringProperty("message", message)
                .writeEndObject();
    }

    private static String message(JsonNode defect) {
        JsonNode message = defect.has("message") ? defect.path("message") : defect;
        return message.isString() ? message.stringValue() : message.toString();
    }

    private static Payload value(JsonNode parent, String name) {
        return new Payload(parent.path(name));
    }

    /** A whole number is held as a long, as {@code Payload.of(long)} holds it, so that the two are equal. */
    private static Payload id(JsonNode frame, String name) throws WireException {
        JsonNode id = frame.path(name);
        if (!id.isNumber() && !id.isString()) {
            throw new WireException(WireException.Kind.MISSHAPEN, "a frame lacks its " + name);
        }
        return new Payload(id.isInt() ? JSON.getNodeFactory().numberNode(id.longValue()) : id);
    }

    private static String text(JsonNode parent, String name) throws WireException {
        if (!parent.path(name).isString()) {
            throw new WireException(WireException.Kind.MISSHAPEN, "a frame lacks its " + name);
        }
        return parent.path(name).stringValue();
    }
}
