package dev.keelson.installer.state;

import dev.keelson.json.Json;
import dev.keelson.json.MalformedException;
import dev.keelson.os.Disk;
import java.nio.file.Path;
import java.util.Optional;

/**
 * The choices that a person makes once.
 *
 * @param command where it goes; a product reads this field, to find itself
 * @param system whether it is installed for every user
 */
public record Settings(Path command, String channel, Optional<String> mirror, boolean modifyPath, boolean system) {
    private static final int FORMAT = 1;

    public Path directory() {
        return Disk.parentOf(command);
    }

    public Settings in(Path other) {
        return new Settings(other.resolve(directory().relativize(command)), channel, mirror, modifyPath, system);
    }

    static Settings from(Json json) throws MalformedException {
        json.requireFormat(FORMAT);
        return new Settings(
                Path.of(json.text("command")),
                json.text("channel"),
                Optional.ofNullable(json.textOrNull("mirror")),
                json.flag("modifyPath"),
                json.flag("system"));
    }

    Json toJson() {
        return Json.format(FORMAT)
                .put("command", command.toString())
                .put("channel", channel)
                .put("mirror", mirror.orElse(null))
                .put("modifyPath", modifyPath)
                .put("system", system);
    }
}
