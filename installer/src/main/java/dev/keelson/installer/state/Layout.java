package dev.keelson.installer.state;

import dev.keelson.os.Family;
import java.nio.file.Path;
import java.util.List;

/**
 * Where the installer keeps things in a state directory, beside what the transaction keeps there.
 *
 * @param root a real path, because that is how the OS names the program of a process
 */
public record Layout(Path root) {
    public Path releases() {
        return root.resolve("releases");
    }

    public Path log() {
        return root.resolve("service.log");
    }

    public Path downloads() {
        return root.resolve("downloads");
    }

    public Path runningMode() {
        return root.resolve("running.json");
    }

    public Path spawnLock() {
        return root.resolve("spawn.lock");
    }

    public Path remoteLog() {
        return root.resolve("remote.log");
    }

    public Path requestsLock() {
        return root.resolve("requests.lock");
    }

    Path requests() {
        return root.resolve("requests");
    }

    public Path trust() {
        return root.resolve("trust.json");
    }

    public Path bootstrap() {
        return root.resolve(Family.WINDOWS.isHost() ? "bootstrap.ps1" : "bootstrap");
    }

    /** The words that run the kept script. */
    public List<String> runBootstrap() {
        return Family.WINDOWS.isHost()
                ? List.of(
                        "powershell",
                        "-NoProfile",
                        "-ExecutionPolicy",
                        "Bypass",
                        "-File",
                        bootstrap().toString())
                : List.of("/bin/sh", bootstrap().toString());
    }

    /** Those that an uninstall removes, once they are empty. */
    public List<Path> directories() {
        return List.of(releases(), manifests(), downloads(), requests(), kits());
    }

    public Path manifests() {
        return root.resolve("manifests");
    }

    /** One line, for the install script. It serves one run, so it is named to be cleaned up with the drafts. */
    Path renewal() {
        return root.resolve("renewal.draft");
    }

    Path operation() {
        return root.resolve("operation.json");
    }

    Path settings() {
        return root.resolve("settings.json");
    }

    /** Empty. It is there if the site was last reached with a token. */
    public Path privateSite() {
        return root.resolve("private-site");
    }

    /** One line, for the install script. */
    Path mirror() {
        return root.resolve("mirror");
    }

    Path kits() {
        return root.resolve("kit");
    }
}
