package dev.keelson.entries;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.keelson.contract.StateFiles;
import dev.keelson.json.Json;
import java.io.Closeable;
import java.io.IOException;
import java.net.JarURLConnection;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** The installation that the running product belongs to. It is safe to share between threads. */
public final class Installation {
    private static final int SETTINGS_FORMAT = 1;
    private static final int SHIM_LIMIT = 64 * 1024;

    private final Path state;
    private final Path release;

    private Installation(Path state, Path release) {
        this.state = state;
        this.release = release;
    }

    /** Finds it above the jar, or the runtime, that holds this class. Empty when the product was not installed. */
    public static Optional<Installation> of(Class<?> productClass) {
        // The class's code source is not used: with a class cache, it can name where the jar was when that was made.
        URL file = productClass.getResource("/" + productClass.getName().replace('.', '/') + ".class");
        try {
            if (file != null && file.openConnection() instanceof JarURLConnection jar) {
                file = jar.getJarFileURL();
            }
            return above(
                    file != null && file.getProtocol().equals("file")
                            ? Path.of(file.toURI())
                            : Path.of(System.getProperty("java.home")));
        } catch (URISyntaxException | IOException e) {
            return Optional.empty();
        }
    }

    static Optional<Installation> above(Path file) throws IOException {
        Path release = file.toRealPath();
        for (Path parent = release.getParent(); parent != null; parent = parent.getParent()) {
            Path state = parent.getParent();
            if (state != null && parent.endsWith(StateFiles.RELEASES) && Files.exists(state.resolve(StateFiles.LOCK))) {
                return Optional.of(new Installation(state, release));
            }
            release = parent;
        }
        return Optional.empty();
    }

    /** The product's command on PATH. Empty once it has been uninstalled. */
    public Optional<Path> command() {
        return setting(state, "command").map(Path::of);
    }

    /** Whether the command leads to another release than the running one, or may be about to. */
    public boolean isSuperseded() throws IOException {
        Path command = command().filter(Files::exists).orElse(null);
        return command == null || !leadsHere(command) || new SpawnLock(state).isHeldByInstaller();
    }

    /**
     * Takes the lock that permits starting the product's service. Hold it until the service is up, so that an upgrade
     * waits.
     *
     * @return empty while an installer is handing over, unless it is that installer which has started this process
     * @throws IOException when the product has been uninstalled
     */
    public Optional<Closeable> trySpawn() throws IOException {
        Optional<Closeable> leave = new SpawnLock(state).share();
        if (leave.isPresent() && command().isEmpty()) {
            leave.get().close();
            throw new IOException("it is no longer installed");
        }
        return leave;
    }

    Path state() {
        return state;
    }

    /** One of the settings in a state directory. Empty when they cannot be read. */
    static Optional<String> setting(Path state, String name) {
        try {
            return Optional.of(Json.parse(Files.readAllBytes(state.resolve(StateFiles.SETTINGS)))
                    .requireFormat(SETTINGS_FORMAT)
                    .text(name));
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    /**
     * Whether a version is pinned there, or empty when the directory cannot be searched. The record is not read: a damaged
     * one still holds every upgrade, and a sound one may be another user's.
     */
    static Optional<Boolean> isPinned(Path state) {
        Path pin = state.resolve(StateFiles.PIN);
        if (Files.exists(pin, NOFOLLOW_LINKS)) {
            return Optional.of(true);
        }
        return Files.notExists(pin, NOFOLLOW_LINKS) ? Optional.of(false) : Optional.empty();
    }

    private boolean leadsHere(Path command) throws IOException {
        if (Files.isSymbolicLink(command) || Files.size(command) > SHIM_LIMIT) {
            return command.toRealPath().startsWith(release);
        }
        return new String(Files.readAllBytes(command), UTF_8).contains(String.valueOf(release.getFileName()));
    }
}
