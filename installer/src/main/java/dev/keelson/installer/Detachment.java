package dev.keelson.installer;

import dev.keelson.installer.machine.Machine;
import dev.keelson.installer.request.Environment;
import dev.keelson.installer.request.Request;
import dev.keelson.installer.state.Layout;
import dev.keelson.installer.state.Ledger;
import dev.keelson.installer.state.Origin;
import dev.keelson.installer.state.Requests;
import dev.keelson.installer.state.Requests.Pending;
import dev.keelson.installer.voice.Outcome;
import dev.keelson.installer.voice.Reason;
import dev.keelson.installer.voice.Standing;
import dev.keelson.os.Command;
import dev.keelson.os.LiveProcess;
import dev.keelson.release.Version;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Hands a request to a run of the kept script that outlives its caller, which is usually the service to be replaced. */
record Detachment(Machine machine, Environment environment, Layout layout, Request request) {
    private static final Duration TURN = Duration.ofSeconds(10);

    /** Empty when the request has its receipt already, and is to be replayed. */
    Optional<Outcome> launch() throws IOException {
        Version target = request.version().orElseThrow();
        if (!machine.disk().exists(layout.bootstrap())) {
            throw Reason.NOT_INSTALLED.failure();
        }
        // One delivery at a time, so that a second finds the first.
        try (Closeable _ = machine.clock()
                .acquire(TURN, () -> machine.disk().tryLock(layout.requestsLock()))
                .orElseThrow(Reason.BUSY::failure)) {
            if (new Ledger(machine.disk(), layout, machine.clock())
                    .receipt(request.id())
                    .isPresent()) {
                return Optional.empty();
            }
            Optional<Pending> earlier = pending();
            if (earlier.isPresent() && !earlier.get().target().equals(target)) {
                throw Reason.ID_CONFLICT.failure();
            }
            if (!isUnderWay()) {
                start(target);
            }
            return Optional.of(new Outcome.Accepted(target, Standing.NOTHING));
        }
    }

    Optional<Pending> pending() throws IOException {
        return requests().find(request.id());
    }

    /** Whether the run that was launched for this id still lives. */
    boolean isUnderWay() throws IOException {
        Optional<Pending> pending = pending();
        return pending.isPresent() && machine.processes().isAlive(pending.get().runner());
    }

    private void start(Version target) throws IOException {
        Origin origin = Origin.of(request, machine.clock().now()).with(Origin.Consent.YES_OPTION);
        requests().write(new Pending(origin, target, machine.processes().self().id()));
        Optional<LiveProcess> runner =
                machine.processes().find(machine.processes().detach(command(), layout.remoteLog()));
        if (runner.isPresent()) {
            requests().write(new Pending(origin, target, runner.get().id()));
        }
    }

    private Command command() {
        List<String> words = new ArrayList<>(layout.runBootstrap());
        words.addAll(List.of("upgrade", "--yes"));
        words.addAll(request.selection());
        if (request.has(Request.Flag.ALLOW_DOWNGRADE)) {
            words.add("--allow-downgrade");
        }
        if (request.has(Request.Flag.NO_MODIFY_PATH)) {
            words.add("--no-modify-path");
        }
        if (request.has(Request.Flag.SYSTEM)) {
            words.add("--system");
        }
        Map<String, String> variables = environment.forProduct();
        variables.put(environment.nameOf("OPERATION_ID"), request.id());
        variables.put(environment.nameOf("ENTRY"), request.entry().name().toLowerCase(Locale.ROOT));
        variables.put(environment.nameOf("APPROVED_BY"), request.approver());
        variables.put(environment.nameOf("NON_INTERACTIVE"), "1");
        environment.own("RELEASE_TOKEN").ifPresent(token -> variables.put(environment.nameOf("RELEASE_TOKEN"), token));
        return new Command(words, environment.directory(), variables);
    }

    private Requests requests() {
        return new Requests(machine.disk(), layout);
    }
}
