package dev.keelson.bench;

import dev.keelson.bench.MachineEvent.Kind;
import dev.keelson.json.Json;
import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;

/**
 * Two real consoles on one PostgreSQL, and simulated machines that each hold a poll on a connection of their own. The
 * operator works at one console, and the other is killed in the middle of a rollout.
 */
record Crowd(Postgres database, ConsoleProcess kept, ConsoleProcess killed, SimulatedFleet fleet, Operator operator) {
    private static final int MACHINES = 30_000;
    private static final int SINGLES = MACHINES / 60;
    private static final int IN_ROLLOUT = MACHINES - SINGLES;
    private static final int LARGEST_WAVE = MACHINES / 60; // The default, of 500.
    private static final String VERSION = "2.0.0";
    private static final Duration QUICK = Duration.ofMillis(10);
    private static final Duration SLOW = Duration.ofMillis(500);

    static void measure(Path lab) throws IOException, InterruptedException, ExecutionException {
        Account publisher = Account.in(lab);
        publisher.run("""
                keelson init notes >/dev/null
                printf '#!/bin/sh\\necho notes %1$s\\n' >notes && chmod +x notes
                keelson release %1$s --artifact any=notes >/dev/null
                """.formatted(VERSION));
        try (Postgres database = new Postgres(publisher, freePort())) {
            measure(publisher.with("KEELSON_DATABASE", database.url()), database);
        }
    }

    private static void measure(Account host, Postgres database)
            throws IOException, InterruptedException, ExecutionException {
        try (ConsoleProcess kept = ConsoleProcess.listening(host, freePort());
                ConsoleProcess killed = ConsoleProcess.listening(host, freePort());
                Operator operator = Operator.signIn(host, kept.port());
                SimulatedFleet fleet = new SimulatedFleet()) {
            try {
                fleet.start(host, MACHINES, kept.port(), killed.port());
                new Crowd(database, kept, killed, fleet, operator).run();
            } catch (IOException | ExecutionException e) {
                throw new IOException(
                        e + "\nThe kept console:\n" + kept.lastWords() + "\nThe killed console:\n" + killed.lastWords(),
                        e);
            }
        }
    }

    private void run() throws IOException, InterruptedException, ExecutionException {
        awaitAllHeld();
        Table.note("Machines that hold a poll", "%,d".formatted(MACHINES));
        idle();
        Table.spread("Single request delivered", askOneByOne(), 1000);
        long killedAt = rollOut();
        Table.limit("Kept console's peak memory", kept.peak(), "MB", 1000);
        Table.limit("Killed console's peak memory", killed.peak(), "MB", 1000);
        RequestAudit audit = RequestAudit.read(database, fleet.log());
        audit.check(MACHINES, IN_ROLLOUT);
        audit.print(killedAt);
    }

    private void awaitAllHeld() throws IOException, InterruptedException {
        fleet.await("every machine held a poll", SLOW, () -> {
            kept.requireAlive();
            killed.requireAlive();
            return fleet.log().held() == MACHINES;
        });
    }

    /** It lasts one hold, in which each machine polls once. */
    private void idle() throws IOException, InterruptedException {
        List<String> names = List.of("kept console", "killed console", "PostgreSQL", "simulated machines");
        double[] before = processorSeconds();
        long start = System.nanoTime();
        Thread.sleep(SimulatedMachine.HOLD_MILLIS);
        double[] after = processorSeconds();
        double seconds = (System.nanoTime() - start) / 1e9;
        for (int i = 0; i < names.size(); i++) {
            Table.note("Idle fleet, " + names.get(i), "%.3f cores".formatted((after[i] - before[i]) / seconds));
        }
    }

    private double[] processorSeconds() throws IOException {
        return new double[] {
            Usage.seconds(kept.processes()),
            Usage.seconds(killed.processes()),
            Usage.seconds(database.processes()),
            Usage.seconds(fleet.processes())
        };
    }

    private double[] askOneByOne() throws IOException, InterruptedException {
        FleetLog log = fleet.log();
        List<String> machines = new ArrayList<>(log.machines());
        Collections.shuffle(machines);
        double[] deliveries = new double[SINGLES];
        for (int i = 0; i < SINGLES; i++) {
            String machine = machines.get(i);
            long start = System.currentTimeMillis();
            operator.post("machines/" + machine + "/upgrade", new Json().put("version", VERSION));
            fleet.await(
                    "a request arrived",
                    QUICK,
                    () -> !log.of(machine, Kind.OFFERED).isEmpty());
            deliveries[i] = (double) (log.arrival(machine) - start);
            Thread.sleep(i * 37 % 100); // Or each would be asked at the same point of the console's round.
        }
        // Until the console knows their new version, the rollout would take these in too.
        fleet.await(
                "the upgraded machines showed their version",
                SLOW,
                () -> operator.get("machines?search=" + VERSION).number("total") == SINGLES);
        return deliveries;
    }

    /** Gives the time of the kill, which comes as soon as the first request of a wave has arrived. */
    private long rollOut() throws IOException, InterruptedException, ExecutionException {
        for (int i = 0; i < RolloutWatch.WARM_UP; i++) {
            operator.draw("/", MACHINES);
        }
        long start = System.currentTimeMillis();
        operator.post(
                "rollouts",
                new Json()
                        .put("version", VERSION)
                        .put("firstWave", 10)
                        .put("largestWave", LARGEST_WAVE)
                        .put("soakSeconds", 0));
        FutureTask<RolloutWatch> watch = new FutureTask<>(() -> RolloutWatch.keep(operator, MACHINES, IN_ROLLOUT));
        Thread.ofPlatform().daemon().start(watch);

        FleetLog log = fleet.log();
        fleet.await("half were upgraded", QUICK, () -> watch.isDone() || log.count(Kind.REPORTED) >= MACHINES / 2);
        int begun = log.count(Kind.RAN);
        fleet.await("the next wave arrived", Duration.ofMillis(1), () -> watch.isDone() || log.count(Kind.RAN) > begun);
        if (watch.isDone()) {
            throw new IOException(
                    "the rollout was done before the kill, at " + watch.get().doneAt());
        }
        long killedAt = killed.killAndRestart();
        fleet.await("the rollout ended", SLOW, watch::isDone);

        RolloutWatch seen = watch.get();
        awaitAllHeld();
        seen.print(killedAt, recovery(killedAt));
        Table.note(
                "Rollout to %,d, in waves of %,d".formatted(IN_ROLLOUT, LARGEST_WAVE),
                "%.1f s, with %d loads of each page"
                        .formatted((seen.doneAt() - start) / 1e3, seen.rounds().size()));
        return killedAt;
    }

    /** Gives the time at which the last machine was back. */
    private long recovery(long killedAt) {
        double[] returns = fleet.log().returns(killed.port(), killedAt);
        Table.note(
                "All hold a poll again, after the kill",
                "%.1f s, and half of the %,d cut off after %.1f s"
                        .formatted(Table.percentile(returns, 100) / 1e3, returns.length, Table.median(returns) / 1e3));
        Table.note(
                "Other times that a machine was cut off",
                "%,d".formatted(fleet.log().count(Kind.CUT_OFF) - returns.length));
        return killedAt + (long) Table.percentile(returns, 100);
    }

    /** It is below the ports that Linux gives to callers, or a machine might take a console's while that console is down. */
    private static int freePort() throws IOException {
        for (int port : new Random().ints(100, 20_000, 32_000).toArray()) {
            try (ServerSocket socket = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
                return socket.getLocalPort();
            } catch (BindException taken) {
                // The next may be free.
            }
        }
        throw new IOException("no port is free");
    }
}
