package dev.keelson.release;

import dev.keelson.json.Json;
import dev.keelson.json.MalformedException;
import java.util.List;
import java.util.Optional;

/** The kits that make up the site's current installer. */
public record InstallerDocument(long sequence, List<Kit> kits) {
    /** Its name on the site. */
    public static final String FILE = "installer.json";

    static final String KIND = "installer";

    static InstallerDocument from(Json json) throws MalformedException {
        List<Kit> kits = json.objects("kits", Kit::from).stream()
                .flatMap(Optional::stream)
                .toList();
        return new InstallerDocument(json.number("sequence"), kits);
    }

    Json addTo(Json json) {
        return json.put("sequence", sequence)
                .put("kits", kits.stream().map(Kit::toJson).toList());
    }
}
