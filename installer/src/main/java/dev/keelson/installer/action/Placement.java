package dev.keelson.installer.action;

import dev.keelson.installer.path.CommandFile;
import dev.keelson.installer.state.Installed;
import dev.keelson.installer.state.Operation;
import dev.keelson.installer.state.Settings;
import dev.keelson.installer.voice.Remark;
import dev.keelson.installer.world.Installation;
import dev.keelson.os.Disk;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Gets the command to where an operation wants it, and the person's shell to the command. */
record Placement(Installation here, Operation operation) {
    CommandFile command() {
        return here.command(operation.settings());
    }

    /** Puts a release's command there, in place of an occupant and of the command's earlier place. It can be repeated. */
    void claim(Installed release) throws IOException {
        clear();
        command().pointAt(release);
        adoptDirectory();
    }

    void clear() throws IOException {
        command().moveAside(operation.aside());
    }

    /** From now on the command's place is the operation's. */
    void adoptDirectory() throws IOException {
        Settings current = here.preferences().current();
        Path directory = operation.settings().directory();
        if (!here.searchPath().isSame(current.directory(), directory)) {
            here.command(current).remove();
        }
        here.preferences().remember(current.in(directory));
    }

    /** Whether {@link #claim} has had any effect yet. */
    boolean isBegun() throws IOException {
        return command().isOurs() || isAsideTaken();
    }

    /**
     * What the person must know of all this.
     *
     * @param first whether the command is new to this directory, so that PATH may not lead to it yet
     */
    List<Remark> remarks(boolean first) throws IOException {
        List<Remark> remarks = new ArrayList<>();
        Path directory = operation.settings().directory();
        if (first && operation.settings().modifyPath() && !here.searchPath().includes(directory)) {
            boolean added = here.newTerminals().add(directory);
            remarks.add(added ? new Remark.OnPath() : here.steps().pathStep(directory));
        }
        if (isAsideTaken()) {
            Path aside = operation.aside().orElseThrow();
            remarks.add(
                    here.steps().movedAside(command().path(), aside, here.disk().is(Disk.Kind.DIRECTORY, aside)));
            here.ledger().note("moved " + command().path() + " to " + aside);
        }
        here.steps().shadow(command().path()).ifPresent(remarks::add);
        return remarks;
    }

    private boolean isAsideTaken() throws IOException {
        return operation.aside().isPresent()
                && here.disk().exists(operation.aside().get());
    }
}
