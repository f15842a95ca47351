package dev.keelson.installer;

import dev.keelson.installer.machine.Machine;
import dev.keelson.installer.request.Environment;
import dev.keelson.installer.request.Launch;
import dev.keelson.installer.request.Request;
import dev.keelson.installer.request.Request.Flag;
import dev.keelson.installer.state.Layout;
import dev.keelson.installer.state.Operation;
import dev.keelson.installer.voice.Failure;
import dev.keelson.installer.voice.Outcome;
import dev.keelson.installer.voice.Reason;
import dev.keelson.installer.voice.Report;
import dev.keelson.installer.voice.Standing;
import dev.keelson.installer.voice.Voice;
import dev.keelson.installer.world.Installation;
import dev.keelson.os.Disk;
import dev.keelson.transaction.Transaction;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;

/** Serves one request: an attempt under the lock, one more if that ends unresolved, and then the product's first setup. */
final class Installer {
    private static final Duration DETACHED_PATIENCE = Duration.ofMinutes(1);

    private final Machine machine;
    private final Launch launch;
    private final Environment environment;
    private final Request request;
    private Optional<FirstSetup> setup = Optional.empty();

    private interface Locked {
        Report with(Installation here) throws IOException;
    }

    Installer(Machine machine, Launch launch, Environment environment, Request request) {
        this.machine = machine;
        this.launch = launch;
        this.environment = environment;
        this.request = request;
    }

    Report run() {
        Report report;
        try {
            Optional<Outcome> detached = request.has(Flag.DETACH)
                    ? new Detachment(machine, environment, layout(), request).launch()
                    : Optional.empty();
            report = detached.isPresent() ? report(detached.get()) : locked(this::attempt);
        } catch (IOException e) {
            return report(Outcome.of(request.aim(), Failure.of(e), Standing.NOTHING));
        }
        return setup.isPresent() ? setUp(setup.get()) : report;
    }

    private Report attempt(Installation here) {
        Report report = new Attempt(here, request, launch.retry()).run();
        if (report.outcome() == Report.Kind.UNRESOLVED && !launch.retry() && hasAttemptLeft(here)) {
            report = new Attempt(here, request, true).run();
        }
        try {
            setup = FirstSetup.after(report, here);
        } catch (IOException e) {
            // The line names the step, and the person can take it themselves.
        }
        return report;
    }

    private boolean hasAttemptLeft(Installation here) {
        try {
            Operation active = here.ledger().active().orElse(null);
            return active != null && active.id().equals(request.id()) && active.attempt() == 1;
        } catch (IOException e) {
            return false;
        }
    }

    /** It takes as long as the person likes, so the lock is not held. */
    private Report setUp(FirstSetup first) {
        try {
            machine.person().orElseThrow().run(first.command());
            return locked(first::finish);
        } catch (IOException e) {
            return first.installed();
        }
    }

    private Report locked(Locked work) throws IOException {
        Layout layout = layout();
        Duration patience = Duration.ZERO;
        if (new Detachment(machine, environment, layout, request).isUnderWay()) {
            if (request.verb() == Request.Verb.RECOVER) {
                throw Reason.BUSY.failure();
            }
            // Nobody is there to run a detached request again, and what holds the lock may only be a status.
            patience = DETACHED_PATIENCE;
        }
        try (Transaction transaction = machine.clock()
                .acquire(patience, () -> Transaction.open(machine.disk(), layout.root()))
                .orElseThrow(Reason.BUSY::failure)) {
            return work.with(Installation.of(machine, launch, environment, request, layout, transaction));
        }
    }

    private Report report(Outcome outcome) {
        return Report.of(
                outcome,
                Report.Subject.of(request.id(), Optional.empty(), request.version()),
                new Voice(launch.product()));
    }

    private Layout layout() throws IOException {
        Disk disk = machine.disk();
        if (!disk.exists(launch.state().resolve("lock"))) {
            prepareStateDirectory(disk);
        }
        return new Layout(disk.realPath(launch.state()));
    }

    /** The script may have made it and the directories above it, and a script syncs nothing. */
    private void prepareStateDirectory(Disk disk) throws IOException {
        disk.ensureDirectory(launch.state(), request.has(Flag.SYSTEM) ? 0755 : Disk.PRIVATE_DIRECTORY);
        Path above = Disk.parentOf(launch.state()).getParent();
        for (; above != null && above.startsWith(environment.home()); above = above.getParent()) {
            disk.syncDirectory(above);
        }
    }
}
