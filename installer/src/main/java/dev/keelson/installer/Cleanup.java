package dev.keelson.installer;

import dev.keelson.installer.voice.Report;
import dev.keelson.installer.world.Installation;
import dev.keelson.transaction.Slot;
import dev.keelson.transaction.State;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Set;

/** Removes what is no longer needed. It keeps no record, so whatever it cannot do now, a later run derives again. */
record Cleanup(Installation here) {
    void after(Report report) {
        try {
            if (report.outcome() != Report.Kind.UNRESOLVED
                    && here.ledger().active().isEmpty()) {
                clean(report);
            }
        } catch (IOException e) {
            // It changes no result, and asks nobody to act.
        }
    }

    private void clean(Report report) throws IOException {
        State state = here.transaction().state();
        if (state instanceof State.Stable(Slot stable)) {
            here.kept().keep();
            releasesBut(Set.of(stable.release()));
        } else if (state instanceof State.Empty) {
            releasesBut(Set.of());
        } else {
            return;
        }
        here.transaction().discardQuarantine();
        // A download that broke off is kept for the next attempt to resume.
        if (report.exitCode() == 0 && report.outcome() != Report.Kind.OBSERVED) {
            discardDownloads();
        }
        if (state instanceof State.Stable && here.kept().hasOthers()) {
            here.kept()
                    .tidy(
                            here.identity().inUse(here.kept().kits()),
                            here.machine().clock().now());
        } else if (state instanceof State.Empty && report.outcome() != Report.Kind.FAILED) {
            // After a failure the person will try again, and need not fetch the installer twice.
            leaveNoTrace();
        }
    }

    /** A release stays while any process runs from it, since a client may yet load a file of it. */
    private void releasesBut(Set<String> needed) throws IOException {
        Set<String> obsolete = here.releases().names();
        obsolete.removeAll(needed);
        if (!obsolete.isEmpty()) {
            obsolete.removeAll(here.identity().inUse(here.layout().releases()));
        }
        for (String name : obsolete) {
            here.releases().discard(name);
        }
    }

    private void discardDownloads() throws IOException {
        for (String name : here.disk().list(here.layout().downloads())) {
            if (name.endsWith(".partial")) {
                here.disk().delete(here.layout().downloads().resolve(name));
            }
        }
    }

    private void leaveNoTrace() throws IOException {
        here.disk().delete(here.layout().log());
        here.kept().remove();
        for (Path directory : here.layout().directories()) {
            if (here.disk().list(directory).isEmpty()) {
                here.disk().delete(directory);
            }
        }
    }
}
