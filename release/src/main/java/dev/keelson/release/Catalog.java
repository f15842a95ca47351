package dev.keelson.release;

import dev.keelson.json.Json;
import dev.keelson.json.MalformedException;
import java.util.ArrayList;
import java.util.List;

/** All that a site holds, since a static host cannot be asked for a list of its files. */
public record Catalog(List<Version> versions, List<String> channels) {
    /** Its name on the site. */
    public static final String FILE = "catalog.json";

    static final String KIND = "catalog";

    static Catalog from(Json json) throws MalformedException {
        List<Version> versions = new ArrayList<>();
        for (String version : json.texts("versions")) {
            versions.add(Version.from(version));
        }
        List<String> channels = json.texts("channels");
        if (!channels.stream().allMatch(Channel::isName)) {
            throw new MalformedException("a channel in it has an impossible name");
        }
        return new Catalog(List.copyOf(versions), channels);
    }

    Json addTo(Json json) {
        return json.put("versions", versions.stream().map(Version::toString).toList())
                .put("channels", channels);
    }
}
