package dev.keelson.notes.daemon;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.SYNC;

import dev.keelson.daemon.Failure;
import dev.keelson.entries.RemoteUpgrades;
import dev.keelson.entries.Report;
import dev.keelson.notes.daemon.Notes.Rejected;
import dev.keelson.notes.daemon.Notes.Upgrade;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;

/** Remote upgrade. A request arrives on a route and its receipt goes to a file, where a product would have its server. */
final class Remote {
    private final Path home;
    private final CompletableFuture<RemoteUpgrades> upgrades = new CompletableFuture<>();

    Remote(Path home) {
        this.home = home;
    }

    /** Takes up whatever the last daemon did not live to report. */
    void open() throws IOException {
        upgrades.complete(Notes.entries().remoteUpgrades(home.resolve("upgrades"), this::report));
    }

    String request(Upgrade upgrade) throws IOException {
        try {
            Report report = upgrades.join().request(upgrade.id(), upgrade.version(), upgrade.approver());
            if (report.exitCode() != 0) {
                throw new Failure(new Rejected(report.line()));
            }
            return report.line();
        } catch (IllegalArgumentException e) {
            throw new Failure(new Rejected(String.valueOf(e.getMessage())));
        }
    }

    private void report(Report receipt) throws IOException {
        Files.writeString(home.resolve("upgrades.log"), receipt.json() + "\n", CREATE, APPEND, SYNC);
    }
}
