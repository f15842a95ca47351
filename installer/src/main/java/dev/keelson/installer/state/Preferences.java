package dev.keelson.installer.state;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keelson.installer.request.Environment;
import dev.keelson.installer.request.Request;
import dev.keelson.installer.request.Request.Flag;
import dev.keelson.os.Disk;
import dev.keelson.os.Family;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;

/** The settings that are remembered, and what one request makes of them. */
public final class Preferences {
    private final Disk disk;
    private final Layout layout;
    private final Environment environment;
    private final Request request;
    private final String command;
    private final Stored<Settings> stored;

    public Preferences(Disk disk, Layout layout, Environment environment, Request request, String product) {
        this.disk = disk;
        this.layout = layout;
        this.environment = environment;
        this.request = request;
        this.command = product + (Family.WINDOWS.isHost() ? ".cmd" : "");
        // The product reads it, and under --system runs as anyone.
        this.stored = new Stored<>(disk, layout.settings(), 0644, Settings::from, Settings::toJson);
    }

    /** The settings of what is installed. Where there are none, the request's directory is the best guess. */
    public Settings current() throws IOException {
        Settings defaults = defaults();
        return stored.read().orElseGet(() -> defaults.in(requested(defaults).directory()));
    }

    public Settings wanted() throws IOException {
        return requested(current());
    }

    /** For a last word, which must be said even when the disk cannot be read. */
    public Settings wantedOrGuess() {
        try {
            return wanted();
        } catch (IOException e) {
            return requested(defaults());
        }
    }

    private Settings defaults() {
        boolean system = request.has(Flag.SYSTEM);
        Path directory = system ? Path.of("/usr/local/bin") : environment.home().resolve(".local/bin");
        return new Settings(directory.resolve(command), "stable", Optional.empty(), !system, system);
    }

    public void remember(Settings settings) throws IOException {
        stored.update(settings);
        if (settings.mirror().isEmpty()) {
            disk.remove(layout.mirror());
            return;
        }
        byte[] line = (settings.mirror().get() + "\n").getBytes(UTF_8);
        if (!Arrays.equals(disk.read(layout.mirror()).orElse(null), line)) {
            disk.replace(layout.mirror(), line, Disk.PRIVATE_FILE);
        }
    }

    public void forget() throws IOException {
        disk.remove(layout.mirror());
        stored.remove();
    }

    public boolean areDamaged() throws IOException {
        return stored.isDamaged();
    }

    private Settings requested(Settings base) {
        return new Settings(
                environment
                        .own("INSTALL_DIR")
                        .map(environment::resolve)
                        .orElse(base.directory())
                        .resolve(command),
                request.channel().orElse(base.channel()),
                environment.own("RELEASE_URL").map(String::strip).or(base::mirror),
                base.modifyPath() && !request.has(Flag.NO_MODIFY_PATH),
                base.system());
    }
}
