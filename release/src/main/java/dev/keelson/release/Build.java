package dev.keelson.release;

import dev.keelson.json.Json;
import dev.keelson.json.MalformedException;
import java.util.List;

/**
 * One release for one platform.
 *
 * @param size the bytes of its files, unpacked
 */
public record Build(Description description, Blob listing, Blob payload, long size, List<Delta> deltas) {
    public Build(Description description, Blob listing, Blob payload, long size) {
        this(description, listing, payload, size, List.of());
    }

    public Build with(List<Delta> others) {
        return new Build(description, listing, payload, size, List.copyOf(others));
    }

    public static Build from(Json json) throws MalformedException {
        return new Build(
                Description.from(json.object("description")),
                Blob.from(json.object("listing")),
                Blob.from(json.object("payload")),
                json.number("size"),
                json.has("deltas") ? json.objects("deltas", Delta::from) : List.of());
    }

    public Json toJson() {
        return new Json()
                .put("description", description.toJson())
                .put("listing", listing.toJson())
                .put("payload", payload.toJson())
                .put("size", size)
                .put(
                        "deltas",
                        deltas.isEmpty()
                                ? null
                                : deltas.stream().map(Delta::toJson).toList());
    }
}
