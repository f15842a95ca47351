package dev.keelson.release;

import dev.keelson.json.Json;
import dev.keelson.json.MalformedException;

/**
 * One release for one platform.
 *
 * @param size the bytes of its files, unpacked
 */
public record Build(Description description, Blob listing, Blob payload, long size) {
    public static Build from(Json json) throws MalformedException {
        return new Build(
                Description.from(json.object("description")),
                Blob.from(json.object("listing")),
                Blob.from(json.object("payload")),
                json.number("size"));
    }

    public Json toJson() {
        return new Json()
                .put("description", description.toJson())
                .put("listing", listing.toJson())
                .put("payload", payload.toJson())
                .put("size", size);
    }
}
