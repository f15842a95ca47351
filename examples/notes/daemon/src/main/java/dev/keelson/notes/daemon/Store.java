package dev.keelson.notes.daemon;

import dev.keelson.json.Json;
import dev.keelson.json.MalformedException;
import dev.keelson.notes.daemon.Notes.Add;
import dev.keelson.notes.daemon.Notes.Note;
import dev.keelson.os.Disk;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * The notes, one file each. Nobody hears of a note until it would survive a power cut. {@code 7.json} holds:
 *
 * <pre>{"format":1,"id":7,"key":"c1a5...","text":"milk"}</pre>
 */
final class Store {
    private static final int FORMAT = 1;

    private final Disk disk;
    private final Path directory;
    private final NavigableMap<Long, Note> byId = new TreeMap<>();
    private final Map<String, Note> byKey = new HashMap<>();

    Store(Disk disk, Path directory) {
        this.disk = disk;
        this.directory = directory;
    }

    /** Call it once the gate is held. Until then, another daemon may still be adding. */
    synchronized void load() throws IOException {
        disk.ensureDirectory(directory, Disk.PRIVATE_DIRECTORY);
        // The last daemon may have died before it synced a name, and we are about to vouch for that note.
        disk.syncDirectory(directory);
        for (String name : disk.list(directory)) {
            if (name.matches("\\d+\\.json")) {
                read(directory.resolve(name));
            }
        }
    }

    /** The same key again gives the same note, and stores nothing. */
    synchronized Note add(Add add) throws IOException {
        Note known = byKey.get(add.key());
        if (known != null) {
            return known;
        }
        Note note = new Note(byId.isEmpty() ? 1 : byId.lastKey() + 1, add.text());
        Json json =
                Json.format(FORMAT).put("id", note.id()).put("key", add.key()).put("text", note.text());
        disk.replace(directory.resolve(note.id() + ".json"), json.bytes(), Disk.PRIVATE_FILE);
        remember(add.key(), note);
        notifyAll();
        return note;
    }

    synchronized List<Note> after(long id) {
        return List.copyOf(byId.tailMap(id, false).values());
    }

    /** Waits until there is at least one. */
    synchronized List<Note> awaitAfter(long id) throws InterruptedException {
        while (byId.higherKey(id) == null) {
            wait();
        }
        return after(id);
    }

    private void read(Path file) throws IOException {
        try {
            Json json = Json.parse(disk.read(file).orElseThrow()).requireFormat(FORMAT);
            remember(json.text("key"), new Note(json.number("id"), json.text("text")));
        } catch (MalformedException e) {
            throw new IOException(file + " cannot be read: " + e.getMessage(), e);
        }
    }

    private void remember(String key, Note note) {
        byId.put(note.id(), note);
        byKey.put(key, note);
    }
}
