package dev.keelson.cli.check;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keelson.os.Disk;
import dev.keelson.os.Exit;
import dev.keelson.os.LiveProcess;
import dev.keelson.os.Processes;
import dev.keelson.release.Description.Service;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * A release's service, started and stopped by its own commands alone. The installer makes up for a command that does not
 * do its job, so its outcome would not show one.
 */
final class Running {
    /** How long a service may take to show itself, and how long one with no probe has to last. */
    private static final Duration MOMENT = Duration.ofSeconds(1);

    private final Home home;
    private final Stage stage;
    private final Edition edition;
    private final Service service;
    private final Probe probe;
    private final Path log;

    Running(Home home, Edition edition) {
        this.home = home;
        this.edition = edition;
        stage = home.stage();
        service = edition.description().service().orElseThrow();
        probe = new Probe(home, edition, service);
        log = home.folder().resolve(".tmp/service.log");
    }

    void start() throws IOException {
        if (service.start().isPresent()) {
            runStart(service.start().get());
        } else if (!probe.claimsToRun()) {
            stage.processes.detach(home.product(edition, service.run().orElseThrow()), log);
        }
        awaitReady();
    }

    void awaitReady() throws IOException {
        boolean probed = service.status().isPresent() || service.health().isPresent();
        if (!probed) {
            stage.await(MOMENT, () -> false);
        }
        stage.await(service.readyTimeout(), () -> {
            requireAlive();
            return probe.objection().isEmpty();
        });
        Optional<Fault> objection = probe.objection();
        if (objection.isPresent()) {
            throw objection.get();
        }
    }

    /** Gives the way that it was stopped. */
    String stop() throws IOException {
        List<LiveProcess> mains = home.mains();
        String way = service.stop().map(edition::call).orElse("SIGTERM");
        if (service.stop().isPresent()) {
            runStop(service.stop().get());
        } else {
            for (LiveProcess main : mains) {
                stage.processes.signal(main.id(), Processes.Signal.TERMINATE);
            }
        }
        if (!stage.await(service.stopTimeout(), () -> haveEnded(mains))) {
            throw new Fault(
                    "The service still ran " + Fault.span(service.stopTimeout()) + " after " + way
                            + (service.stop().isPresent() ? " reported success." : "."),
                    (service.stop().isPresent()
                                    ? "Have \"stop\" under [service] end the service, or leave it out to have SIGTERM sent. "
                                    : "Have the service exit on SIGTERM, or give it a \"stop\" under [service]. ")
                            + "If it is only slow, raise \"stop_timeout\". As it is, every upgrade waits and then forces it.");
        }
        if (!stage.await(service.stopTimeout(), () -> !probe.claimsToRun())) {
            throw new Fault(
                    "The service still answered once it had exited.",
                    "Have \"status\" look for the process, not only for its pid file, and let nothing restart the service.");
        }
        return way;
    }

    private void runStart(List<String> arguments) throws IOException {
        Exit exit = stage.run(home.product(edition, arguments), service.readyTimeout());
        if (exit instanceof Exit.TimedOut) {
            throw new Fault(
                    edition.call(arguments) + " had not returned after " + Fault.span(service.readyTimeout()) + ".",
                    "\"start\" must leave the service in the background and return. If this command is the service, "
                            + "name it as \"run\" under [service] in place of \"start\", and the installer will detach it.");
        }
        if (!exit.succeeded()) {
            throw new Fault(
                    edition.call(arguments) + " " + Fault.ending(exit) + ".",
                    "Mend \"start\" under [service]. " + Advice.PREPARE);
        }
    }

    private void runStop(List<String> arguments) throws IOException {
        Exit exit = stage.run(home.product(edition, arguments), service.stopTimeout());
        if (!exit.succeeded()) {
            throw new Fault(
                    edition.call(arguments) + " " + Fault.ending(exit) + ".",
                    "Mend \"stop\" under [service], raise \"stop_timeout\", or leave \"stop\" out to have SIGTERM sent.");
        }
    }

    private void requireAlive() throws IOException {
        if (!stage.await(MOMENT.multipliedBy(2), () -> !stage.cast().isEmpty())) {
            throw new Fault(
                    "The service exited as soon as it had started.",
                    Disk.local().read(log).stream()
                            .map(bytes -> "it printed " + Fault.quote(new String(bytes, UTF_8)))
                            .toList(),
                    "Mend \"" + (service.start().isPresent() ? "start" : "run") + "\" under [service]. "
                            + Advice.PREPARE);
        }
    }

    private boolean haveEnded(List<LiveProcess> mains) throws IOException {
        for (LiveProcess main : mains) {
            if (stage.processes.isAlive(main.id())) {
                return false;
            }
        }
        return true;
    }
}
