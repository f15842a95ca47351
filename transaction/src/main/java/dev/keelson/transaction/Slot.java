package dev.keelson.transaction;

import dev.keelson.json.Json;
import dev.keelson.json.MalformedException;

/**
 * What a slot holds: one immutable release.
 *
 * @param release the host's name for it, unique and fit to be a file name
 */
public record Slot(String version, String release) {
    static Slot from(Json json) throws MalformedException {
        return new Slot(json.text("version"), json.text("release"));
    }

    Json into(Json json) {
        return json.put("version", version).put("release", release);
    }
}
