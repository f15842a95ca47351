package dev.keelson.installer.agent;

import dev.keelson.installer.duty.Statuses;
import dev.keelson.installer.model.Installed;
import dev.keelson.installer.path.Commands;
import dev.keelson.installer.platform.Machine;
import dev.keelson.installer.service.Observer;
import dev.keelson.installer.state.Layout;
import dev.keelson.installer.state.Ledger;
import dev.keelson.installer.state.Operation;
import dev.keelson.installer.state.Releases;
import dev.keelson.net.MachineStatus;
import dev.keelson.os.Disk;
import dev.keelson.os.ProcessId;
import dev.keelson.release.Version;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Sees the status that the console is to be told, at a cost that a process which never ends can afford. */
public final class Lookout {
    /** For this long after a change, a service that is stopped is looked for at every glance, since it may be restarting. */
    private static final Duration ALERT = Duration.ofSeconds(30);

    /** The parts that one look takes. They remember what they have read, so each look gets new ones. */
    public record Eyes(Ledger ledger, Releases releases, Commands commands, Observer observer, Statuses statuses) {}

    /**
     * What one look has found.
     *
     * @param status a product with no service counts as running while its command is in place
     * @param receipts when the last receipt was written, which is how any run ends, also one that changes only the
     *     pin or the channel; -1 while an operation is open
     */
    record Sighting(MachineStatus status, List<ProcessId> service, long receipts) {
        boolean running() {
            return status.running();
        }
    }

    private final Machine machine;
    private final Layout layout;
    private final Supplier<Eyes> eyes;
    private long changed;
    private Optional<Sighting> latest = Optional.empty();

    public Lookout(Machine machine, Layout layout, Supplier<Eyes> eyes) {
        this.machine = machine;
        this.layout = layout;
        this.eyes = eyes;
        this.changed = machine.clock().nanos();
    }

    /** A look reads every process of the machine, so the last one stands while its service lives and no run has ended. */
    Sighting current() throws IOException {
        if (latest.isEmpty() || !latest.get().running() || hasEnded(latest.get())) {
            latest = Optional.of(look());
        }
        return latest.get();
    }

    /** A glance, which mostly costs a few system calls. */
    boolean isOutdated(Sighting seen) throws IOException {
        boolean outdated = hasEnded(seen);
        if (outdated) {
            changed = machine.clock().nanos();
        }
        return outdated || (!seen.running() && machine.clock().nanos() - changed < ALERT.toNanos() && look().running());
    }

    /** While an operation is open the command may lead to a candidate, and that is not the machine's version yet. */
    private Sighting look() throws IOException {
        long receipts = receipts();
        Eyes now = eyes.get();
        Optional<Installed> placed = now.commands().current().release();
        Installed release = placed.isPresent() ? placed.get() : anyRelease(now.releases());
        List<ProcessId> service = release.service().isPresent() ? now.observer().processesOf(release) : List.of();
        Version version = now.ledger().active().flatMap(Operation::from).orElse(release.version());
        boolean running = release.service().isPresent() ? !service.isEmpty() : placed.isPresent();
        return new Sighting(now.statuses().of(version, running), service, receipts);
    }

    private boolean hasEnded(Sighting seen) throws IOException {
        for (ProcessId id : seen.service()) {
            if (!machine.processes().isAlive(id)) {
                return true;
            }
        }
        return receipts() != seen.receipts();
    }

    /** An operation is still open for a moment after its receipt, and a look made then must not stand. */
    private long receipts() throws IOException {
        Disk disk = machine.disk();
        return disk.exists(layout.operation())
                ? -1
                : disk.stat(layout.receipts()).map(Disk.Stat::changed).orElse(0L);
    }

    /** On a machine that needs repair. */
    private static Installed anyRelease(Releases releases) throws IOException {
        List<Installed> all = new ArrayList<>();
        for (String name : releases.names()) {
            all.add(releases.openOr(name, releases.anyDescription()));
        }
        return all.stream()
                .max(Comparator.comparing(Installed::version))
                .orElseThrow(() -> new IOException("no release is left to tell the version"));
    }
}
