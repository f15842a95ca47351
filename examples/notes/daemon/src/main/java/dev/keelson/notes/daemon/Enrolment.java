package dev.keelson.notes.daemon;

import dev.keelson.daemon.Failure;
import dev.keelson.entries.Fleet;
import dev.keelson.notes.daemon.Notes.Join;
import dev.keelson.notes.daemon.Notes.Rejected;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;

/** Remote upgrade from a Keelson console, once the owner has asked for it. Each method answers with a line to show. */
final class Enrolment {
    private final Path home;
    private final String version;
    private final CompletableFuture<Fleet> fleet = new CompletableFuture<>();

    Enrolment(Path home, String version) {
        this.home = home;
        this.version = version;
    }

    void open() {
        fleet.complete(Notes.entries().fleet(home.resolve("fleet"), version));
    }

    String join(Join join) {
        try {
            fleet.join().join(URI.create(join.console()), join.token(), join.name());
            return "The console at " + join.console() + " can upgrade notes here.";
        } catch (IOException | IllegalArgumentException e) {
            throw new Failure(new Rejected("could not join " + join.console() + ": " + e.getMessage()));
        }
    }

    String leave() throws IOException {
        fleet.join().leave();
        return describe();
    }

    /** A daemon that has only just started, or is offline, may not have heard of a removal yet. */
    String describe() {
        Fleet opened = fleet.join();
        return opened.console()
                .map(console -> "The console at " + console
                        + " can upgrade notes here, unless it has removed this machine since it last answered.")
                .or(() -> opened.removedBy().map(console -> "The console at " + console + " has removed this machine."))
                .orElse("No console can upgrade notes here.");
    }
}
