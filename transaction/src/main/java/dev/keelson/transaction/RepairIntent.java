package dev.keelson.transaction;

import dev.keelson.json.Json;
import dev.keelson.os.Disk;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;

/** Says that a repair has begun. It lies outside what the repair sets aside, so a killed repair still reads as broken. */
record RepairIntent(Slot replacement, Answer answer) {
    private static final int FORMAT = 1;

    static Optional<RepairIntent> read(Disk disk, Path file) throws IOException {
        Optional<byte[]> bytes = disk.read(file, Journal.LIMIT);
        if (bytes.isEmpty()) {
            return Optional.empty();
        }
        Json json = Json.parse(bytes.get()).requireFormat(FORMAT);
        return Optional.of(new RepairIntent(Slot.from(json), Answer.from(json.object("answer"))));
    }

    void write(Disk disk, Path file) throws IOException {
        Json json = replacement.into(Json.format(FORMAT)).put("answer", answer.toJson());
        disk.replace(file, json.bytes(), Disk.PRIVATE_FILE);
    }
}
