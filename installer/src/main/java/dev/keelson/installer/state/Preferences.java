package dev.keelson.installer.state;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keelson.contract.Variables;
import dev.keelson.installer.model.Request;
import dev.keelson.installer.model.Request.Flag;
import dev.keelson.installer.platform.Environment;
import dev.keelson.os.Disk;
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
        this.command = environment.os().commandFile(product);
        // Anyone may read the settings, since the product reads them, and under --system it can run as any user.
        this.stored = new Stored<>(disk, layout.settings(), 0644, Settings::from, Settings::toJson);
    }

    /** The settings of what is installed. Where there are none, the request's directory is the best guess. */
    public Settings current() throws IOException {
        Settings defaults = defaults();
        return stored.read().orElseGet(() -> defaults.in(requested(defaults).directory()));
    }

    /** The channel that is on record, and never a guess. */
    public Optional<String> recordedChannel() throws IOException {
        return stored.read().map(Settings::channel);
    }

    public Settings wanted() throws IOException {
        return requested(current());
    }

    /** It never fails, since the outcome line must be printed even when the disk cannot be read. */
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
            RecordFiles.remove(disk, layout.mirror());
            return;
        }
        byte[] line = (settings.mirror().get() + "\n").getBytes(UTF_8);
        if (!Arrays.equals(RecordFiles.read(disk, layout.mirror()).orElse(null), line)) {
            RecordFiles.replace(disk, layout.mirror(), line, Disk.PRIVATE_FILE);
        }
    }

    public void forget() throws IOException {
        RecordFiles.remove(disk, layout.mirror());
        stored.remove();
    }

    public boolean areDamaged() throws IOException {
        return stored.isDamaged();
    }

    private Settings requested(Settings base) {
        return new Settings(
                environment
                        .own(Variables.INSTALL_DIR)
                        .map(environment::resolve)
                        .orElse(base.directory())
                        .resolve(command),
                request.channel().orElse(base.channel()),
                environment.own(Variables.RELEASE_URL).map(String::strip).or(base::mirror),
                base.modifyPath() && !request.has(Flag.NO_MODIFY_PATH),
                base.system());
    }
}
