package dev.keelson.daemon.wire;

import dev.keelson.daemon.Route;
import java.util.Optional;
import tools.jackson.databind.node.ObjectNode;

/** How a request ended. */
public sealed interface Outcome {
    record Success(Payload value) implements Outcome {}

    /** A declared error: a record's fields, with its simple name as {@code _tag}. */
    record Fail(Payload error) implements Outcome {
        public static Fail of(Record error) {
            ObjectNode tagged =
                    Payload.JSON.createObjectNode().put("_tag", error.getClass().getSimpleName());
            tagged.setAll(Payload.JSON.<ObjectNode>valueToTree(error));
            return new Fail(new Payload(tagged));
        }

        /** Empty when the route declares no error of this name. */
        public Optional<Record> declaredBy(Route<?, ?> route) throws WireException {
            for (Class<? extends Record> type : route.errors()) {
                if (type.getSimpleName().equals(error.node.path("_tag").stringValue(""))) {
                    return Optional.of(error.as(type));
                }
            }
            return Optional.empty();
        }
    }

    /** A defect: whatever the route did not declare. */
    record Die(String message) implements Outcome {}

    record UnknownRoute(String tag) implements Outcome {}

    record Interrupted() implements Outcome {}
}
