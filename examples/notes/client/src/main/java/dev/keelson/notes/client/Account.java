package dev.keelson.notes.client;

import dev.keelson.json.Json;
import dev.keelson.json.MalformedException;
import dev.keelson.os.Disk;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;

/** Who has logged in, which is this product's first setup. The file holds {@code {"format":1,"name":"Ada"}}. */
record Account(Disk disk, Path file) {
    private static final int FORMAT = 1;

    Optional<String> name() throws IOException {
        byte[] stored = disk.read(file).orElse(null);
        try {
            return stored == null
                    ? Optional.empty()
                    : Optional.of(Json.parse(stored).requireFormat(FORMAT).text("name"));
        } catch (MalformedException e) {
            throw new IOException(file + " cannot be read: " + e.getMessage() + ". Run: notes login", e);
        }
    }

    void logIn(String name) throws IOException {
        disk.ensureDirectory(Disk.parentOf(file), Disk.PRIVATE_DIRECTORY);
        disk.replace(file, Json.format(FORMAT).put("name", name).bytes(), Disk.PRIVATE_FILE);
    }
}
