package dev.keelson.transaction;

import dev.keelson.json.Json;
import dev.keelson.json.MalformedException;

/**
 * Whether a service ran before the handover. It is journalled, so that recovery answers as the first run did.
 *
 * @param mode how it ran, in the host's words
 * @param startId names that run of the service, so that a readback can tell its successor from it
 */
public record Answer(boolean running, String mode, String startId) {
    public static final Answer STOPPED = new Answer(false, "stopped", "");

    static Answer from(Json json) throws MalformedException {
        return new Answer(json.flag("running"), json.text("mode"), json.text("startId"));
    }

    Json toJson() {
        return new Json().put("running", running).put("mode", mode).put("startId", startId);
    }
}
