package dev.keelson.release;

import dev.keelson.json.Json;
import dev.keelson.json.MalformedException;
import java.util.Optional;

/** A {@code .tar.gz} that the install script fetches and keeps: the installer, or the runtime that runs it. */
public record Kit(Kind kind, Platform platform, Blob blob) {
    public enum Kind {
        INSTALLER,
        RUNTIME
    }

    /** Empty for a platform that a later release introduced. */
    static Optional<Kit> from(Json json) throws MalformedException {
        Kind kind = json.choice("kind", Kind.values());
        Blob blob = Blob.from(json.object("blob"));
        return Platform.parse(json.text("platform")).map(platform -> new Kit(kind, platform, blob));
    }

    Json toJson() {
        return new Json().put("kind", kind).put("platform", platform).put("blob", blob.toJson());
    }
}
