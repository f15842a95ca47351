package dev.keelson.installer.state;

import dev.keelson.json.Json;
import dev.keelson.json.MalformedException;
import java.nio.file.Path;
import java.util.Optional;

/**
 * The choices that a person makes once.
 *
 * @param directory where the command goes
 * @param system whether it is installed for every user
 */
public record Settings(Path directory, String channel, Optional<String> mirror, boolean modifyPath, boolean system) {
    private static final int FORMAT = 1;

    public Settings in(Path other) {
        return new Settings(other, channel, mirror, modifyPath, system);
    }

    static Settings from(Json json) throws MalformedException {
        json.requireFormat(FORMAT);
        return new Settings(
                Path.of(json.text("directory")),
                json.text("channel"),
                Optional.ofNullable(json.textOrNull("mirror")),
                json.flag("modifyPath"),
                json.flag("system"));
    }

    Json toJson() {
        return Json.format(FORMAT)
                .put("directory", directory.toString())
                .put("channel", channel)
                .put("mirror", mirror.orElse(null))
                .put("modifyPath", modifyPath)
                .put("system", system);
    }
}
