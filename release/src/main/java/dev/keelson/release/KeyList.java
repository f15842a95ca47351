package dev.keelson.release;

import dev.keelson.json.Json;
import dev.keelson.json.MalformedException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;

/** The public keys that may sign a site's documents, and those that no longer may. Only the root signs this. */
public record KeyList(long generation, List<String> keys, List<String> revoked) {
    /** Its name on the site. */
    public static final String FILE = "keys.json";

    static final String KIND = "keys";

    List<String> valid() {
        List<String> valid = new ArrayList<>(keys);
        valid.removeAll(new HashSet<>(revoked));
        return valid;
    }

    static KeyList from(Json json) throws MalformedException {
        return new KeyList(json.number("generation"), json.texts("keys"), json.texts("revoked"));
    }

    Json addTo(Json json) {
        return json.put("generation", generation).put("keys", keys).put("revoked", revoked);
    }
}
