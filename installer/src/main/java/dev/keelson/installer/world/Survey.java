package dev.keelson.installer.world;

import dev.keelson.installer.path.CommandFile;
import dev.keelson.installer.state.Installed;
import dev.keelson.installer.state.Operation;
import dev.keelson.installer.voice.Reason;
import dev.keelson.os.Disk;
import dev.keelson.release.Version;
import dev.keelson.transaction.Slot;
import dev.keelson.transaction.State;
import java.io.IOException;
import java.util.Optional;

/** Reads the world from the installation's own records. It needs no network, and runs no program. */
public record Survey(Installation here) {
    /** Fails if a later installer has written here, before anything is touched. */
    public void requireKnownFormats() throws IOException {
        if (here.transaction().state() instanceof State.TooNew) {
            throw Reason.STATE_TOO_NEW.failure();
        }
        // Reading a record of a later format throws.
        hasDamagedRecords();
    }

    /** Fresh, managed or broken. What is at the command's path in a fresh world is for {@link FreshSurvey} to say. */
    public World world() throws IOException {
        if (hasDamagedRecords()) {
            return broken(Reason.DAMAGED_RECORDS);
        }
        State state = here.transaction().state();
        Operation active = here.ledger().active().orElse(null);
        if (active != null
                && active.kind() == Operation.Kind.REPAIR
                && !state.equals(new State.Stable(active.slot()))) {
            return broken(Reason.REPAIR_UNFINISHED);
        }
        return switch (state) {
            case State.Stable(Slot slot) -> managed(slot);
            case State.Empty() when here.command().isOurs() -> broken(Reason.DAMAGED_RECORDS);
            case State.Empty() -> new World.Fresh(Optional.empty());
            case State.Unsettled() -> broken(Reason.UNSETTLED);
            case State.Corrupt _ -> broken(Reason.DAMAGED_RECORDS);
            case State.TooNew() -> throw Reason.STATE_TOO_NEW.failure();
        };
    }

    World.Occupant occupant(CommandFile command) throws IOException {
        Disk.Kind kind = here.disk().stat(command.path()).map(Disk.Stat::kind).orElse(Disk.Kind.OTHER);
        String what = switch (kind) {
            case LINK -> "a link";
            case DIRECTORY -> "a folder";
            case FILE, OTHER -> "another file";
        };
        return new World.Occupant(what, here.steps().shown(command.path()));
    }

    private World managed(Slot slot) throws IOException {
        Installed stable = here.releases().find(slot.release()).orElse(null);
        if (stable == null) {
            return broken(Reason.DAMAGED_RECORDS);
        }
        if (!here.releases().isIntact(stable)) {
            return broken(Reason.DAMAGED_FILES);
        }
        CommandFile wanted = here.command(here.preferences().wanted());
        boolean occupied = wanted.isOccupied(stable);
        boolean placed = !occupied && wanted.path().equals(here.command().path());
        return new World.Managed(stable, placed, occupied ? Optional.of(occupant(wanted)) : Optional.empty());
    }

    private boolean hasDamagedRecords() throws IOException {
        boolean operation = here.ledger().isDamaged();
        boolean settings = here.preferences().areDamaged();
        boolean trust = here.site().isTrustDamaged();
        return operation || settings || trust;
    }

    private World broken(Reason reason) throws IOException {
        return new World.Broken(reason.cause(), lastVersion());
    }

    /** With no stable slot to say, the command does, unless unfinished work may have pointed it at a candidate. */
    private Optional<Version> lastVersion() throws IOException {
        if (here.transaction().state() instanceof State.Stable(Slot slot)) {
            return Version.parse(slot.version());
        }
        if (!here.ledger().mayBeActive()) {
            for (String name : here.releases().names()) {
                Optional<Installed> release = here.releases().find(name);
                if (release.isPresent() && here.command().leadsTo(release.get())) {
                    return Optional.of(release.get().version());
                }
            }
        }
        return Optional.empty();
    }
}
