package dev.keelson.installer.state;

import dev.keelson.json.Json;
import dev.keelson.os.Disk;
import dev.keelson.release.Version;
import java.io.IOException;
import java.util.Optional;

/** The one version that the person will have. */
public final class Pin {
    private static final int FORMAT = 1;

    private final Stored<Version> stored;

    public Pin(Disk disk, Layout layout) {
        stored = new Stored<>(
                disk,
                layout.pin(),
                json -> Stored.version(json.requireFormat(FORMAT).text("version")),
                version -> Json.format(FORMAT).put("version", version.toString()));
    }

    /** Empty when there is none, and when its record is damaged. */
    public Optional<Version> version() throws IOException {
        return stored.read();
    }

    /** A pin whose record is damaged counts, since it still holds every upgrade. */
    public boolean isSet() throws IOException {
        return version().isPresent() || isDamaged();
    }

    public boolean isDamaged() throws IOException {
        return stored.isDamaged();
    }

    /** A change whose sync fails is taken back, since the line will say that nothing changed. */
    public void set(Optional<Version> version) throws IOException {
        Optional<Version> before = version();
        try {
            write(version);
        } catch (IOException e) {
            if (!version().equals(before)) {
                write(before);
            }
            throw e;
        }
    }

    private void write(Optional<Version> version) throws IOException {
        if (version.isPresent()) {
            stored.write(version.get());
        } else {
            stored.remove();
        }
    }
}
