package dev.keelson.console.api;

import dev.keelson.console.access.Audit;
import dev.keelson.console.fleet.Machine;
import dev.keelson.console.fleet.Order;
import dev.keelson.console.fleet.Receipt;
import dev.keelson.console.fleet.Request;
import dev.keelson.console.site.Shelf;
import dev.keelson.console.store.Slice;
import dev.keelson.console.web.Input;
import dev.keelson.json.Json;
import dev.keelson.release.Version;
import io.javalin.http.Context;
import java.util.Map;
import java.util.function.Function;

/** The JSON that the APIs answer with. Programs rely on it, so a field may be added but never changed. */
final class ApiJson {
    private ApiJson() {}

    static void send(Context context, Json json) {
        context.contentType("application/json")
                .header("Cache-Control", "no-store")
                .result(json.bytes());
    }

    static Json order(Order order) {
        return new Json().put("id", order.id()).put("version", order.version()).put("approver", order.approver());
    }

    static <T> Json slice(Slice<T> slice, Function<T, Json> item) {
        return new Json()
                .put("items", slice.items().stream().map(item).toList())
                .put("page", slice.page())
                .put("pages", slice.pages())
                .put("total", slice.total());
    }

    static Json releases(Shelf shelf) {
        shelf.requireWhole();
        Json pointers = new Json();
        shelf.channels()
                .forEach(channel ->
                        pointers.put(channel.name(), channel.version().toString()));
        return new Json()
                .put(
                        "versions",
                        shelf.versions().stream().map(Version::toString).toList())
                .put("channels", pointers);
    }

    static Json machine(Machine machine) {
        return new Json()
                .put("id", machine.id())
                .put("name", machine.name())
                .put("group", machine.group())
                .put("version", machine.status().version().toString())
                .put("platform", machine.status().platform())
                .put("pinned", machine.status().pinned().orElse(null))
                .put("channel", machine.status().channel().orElse(null))
                .put("condition", machine.condition())
                .put("seenAt", machine.seenAt().toString())
                .put("enrolledAt", machine.enrolledAt().toString());
    }

    static Json request(Request request) {
        Json json = new Json()
                .put("id", request.id())
                .put("machine", request.machine().id())
                .put("version", request.version().toString())
                .put("askedBy", request.askedBy())
                .put("askedAt", request.askedAt().toString())
                .put("state", request.state())
                .put("standing", request.standing())
                .put("line", request.line())
                .put("receipt", request.receipt().map(Receipt::json).orElse(null));
        return request.rollout() == 0
                ? json
                : json.put("rollout", request.rollout()).put("wave", request.wave());
    }

    static Json states(Map<Request.State, Integer> counts) {
        Json json = new Json();
        for (Request.State state : Request.State.values()) {
            json.put(Input.word(state), counts.getOrDefault(state, 0));
        }
        return json;
    }

    static Json entry(Audit.Entry entry) {
        return new Json().put("at", entry.at().toString()).put("by", entry.by()).put("line", entry.line());
    }
}
