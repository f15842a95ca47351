package dev.keelson.installer;

import dev.keelson.installer.state.Layout;
import dev.keelson.installer.state.Requests;
import dev.keelson.installer.voice.Report;
import dev.keelson.installer.world.Installation;
import dev.keelson.os.Disk;
import dev.keelson.transaction.Slot;
import dev.keelson.transaction.State;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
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
        new Requests(here.disk(), here.layout()).tidy();
        discardDrafts();
        // A download that broke off is kept for the next attempt to resume.
        if (report.exitCode() == 0 && report.outcome() != Report.Kind.OBSERVED) {
            discard(here.layout().downloads(), ".partial");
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

    /** A run that dies leaves the draft that it was writing, and one of those holds the service's environment. */
    private void discardDrafts() throws IOException {
        discard(here.layout().root(), ".draft");
        discard(here.layout().manifests(), ".draft");
        Path command = Disk.draftOf(here.command().path());
        if (here.disk().exists(command)) {
            here.disk().delete(command);
        }
    }

    private void discard(Path directory, String suffix) throws IOException {
        for (String name : here.disk().list(directory)) {
            if (name.endsWith(suffix)) {
                here.disk().delete(directory.resolve(name));
            }
        }
    }

    private void leaveNoTrace() throws IOException {
        Layout layout = here.layout();
        for (Path file : List.of(layout.log(), layout.remoteLog(), layout.spawnLock(), layout.requestsLock())) {
            here.disk().delete(file);
        }
        here.kept().remove();
        for (Path directory : here.layout().directories()) {
            if (here.disk().list(directory).isEmpty()) {
                here.disk().delete(directory);
            }
        }
    }
}
