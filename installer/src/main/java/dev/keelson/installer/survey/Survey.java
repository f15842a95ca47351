package dev.keelson.installer.survey;

import dev.keelson.installer.data.Backups;
import dev.keelson.installer.model.Installed;
import dev.keelson.installer.model.Reason;
import dev.keelson.installer.model.World;
import dev.keelson.installer.path.CommandFile;
import dev.keelson.installer.path.Commands;
import dev.keelson.installer.platform.Syntax;
import dev.keelson.installer.service.ServiceLog;
import dev.keelson.installer.site.Site;
import dev.keelson.installer.state.Ledger;
import dev.keelson.installer.state.Operation;
import dev.keelson.installer.state.Preferences;
import dev.keelson.installer.state.Releases;
import dev.keelson.installer.state.StuckRollback;
import dev.keelson.release.ReleaseException;
import dev.keelson.release.Version;
import dev.keelson.transaction.Cause;
import dev.keelson.transaction.Result;
import dev.keelson.transaction.Slot;
import dev.keelson.transaction.State;
import dev.keelson.transaction.Transaction;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads the world from the installation's own records. It needs no network, and runs no program. */
public record Survey(
        Transaction transaction,
        StuckRollback stuck,
        Ledger ledger,
        Preferences preferences,
        Releases releases,
        Commands commands,
        Site site,
        Backups backups,
        ServiceLog log,
        Syntax syntax) {
    /** Fails if a later installer has written here, before anything is touched. */
    public void requireKnownFormats() throws IOException {
        if (transaction.state() instanceof State.TooNew) {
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
        State state = transaction.state();
        Operation active = ledger.active().orElse(null);
        if (active != null && active.isUnfinishedRepair(state)) {
            return broken(Reason.REPAIR_UNFINISHED);
        }
        return switch (state) {
            case State.Stable(Slot slot) -> managed(slot);
            case State.Empty() when commands.current().first().isOurs() -> broken(Reason.DAMAGED_RECORDS);
            case State.Empty() -> new World.Fresh(Optional.empty());
            case State.Unsettled() -> unsettled(active);
            case State.Corrupt _ -> broken(Reason.DAMAGED_RECORDS);
            case State.TooNew() -> throw Reason.STATE_TOO_NEW.failure();
        };
    }

    /** The release that the person has, or last had, as far as that can still be told. */
    public Optional<Installed> lastRelease() throws IOException {
        return transaction.state() instanceof State.Stable(Slot slot)
                ? releases.find(slot.release())
                : commands.current().release();
    }

    private World managed(Slot slot) throws IOException {
        Installed stable = releases.find(slot.release()).orElse(null);
        if (stable == null) {
            return broken(Reason.DAMAGED_RECORDS);
        }
        try {
            Optional<Path> damaged = releases.firstDamaged(stable).map(stable.directory()::resolve);
            if (damaged.isPresent()) {
                return new World.Broken(Reason.DAMAGED_FILE.cause(syntax.shown(damaged.get())), lastVersion());
            }
        } catch (ReleaseException damagedListing) {
            return broken(Reason.DAMAGED_RECORDS);
        }
        CommandFile wanted = commands.wanted().first();
        if (wanted.isOccupied(stable)) {
            return new World.Managed(stable, false, Optional.of(wanted.occupant(syntax)));
        }
        return new World.Managed(
                stable, wanted.path().equals(commands.current().first().path()), Optional.empty());
    }

    /** A stuck rollback has left the old release in place, so the world says which version must not replace it. */
    private World unsettled(@Nullable Operation active) throws IOException {
        Result.RolledBack back = stuck.now().orElse(null);
        Installed old =
                back == null ? null : releases.find(back.from().release()).orElse(null);
        if (active == null || active.target().isEmpty() || back == null || old == null || !releases.isWhole(old)) {
            return broken(Reason.UNSETTLED);
        }
        Version failed = active.target().get();
        Cause cause = log.pointingAtRestart(Reason.NOT_BROUGHT_BACK.cause(
                failed, Reason.verdict(back.cause().code()), old.version()));
        return new World.Broken(cause, Optional.of(old.version()), Optional.of(new World.Failed(failed, active.id())));
    }

    /** It reads them all, so that a damaged record cannot hide one of a later format. */
    private boolean hasDamagedRecords() throws IOException {
        boolean operation = ledger.isDamaged();
        boolean settings = preferences.areDamaged();
        boolean trust = site.isTrustDamaged();
        return operation || settings || trust;
    }

    private World broken(Reason reason) throws IOException {
        return new World.Broken(reason.cause(), lastVersion());
    }

    /** With no stable slot, the command tells the version, unless unfinished work may have pointed it at a candidate. Then only a copy of the data can tell. */
    private Optional<Version> lastVersion() throws IOException {
        if (transaction.state() instanceof State.Stable(Slot slot)) {
            return Version.parse(slot.version());
        }
        return ledger.mayBeActive()
                ? backups.versionOfOpenCopy()
                : commands.current().release().map(Installed::version);
    }
}
