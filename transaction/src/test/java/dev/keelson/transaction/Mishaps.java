package dev.keelson.transaction;

import dev.keelson.fakedisk.Crash;
import dev.keelson.fakedisk.Fault;
import dev.keelson.fakedisk.Hook;
import java.io.IOException;
import java.util.List;
import java.util.Random;

/** Plays a run once for each way that each of its effects can go wrong. */
final class Mishaps {
    /** Something done to a machine, or checked on one. */
    interface Run {
        void on(Machine machine) throws IOException;
    }

    /** What follows the run. After a reboot, a service that was running is started from the active release. */
    private enum Aftermath {
        EXIT,
        POWER_CUT,
        REBOOT
    }

    private final Random seeds = new Random(1);
    private final Hook filesystem;
    private int played;

    Mishaps(Hook filesystem) {
        this.filesystem = filesystem;
    }

    int played() {
        return played;
    }

    /** Every fault at every effect, with every aftermath. */
    void everyFault(Machine start, Run run, Run then) throws IOException {
        for (Fault.Kind kind : Fault.Kind.values()) {
            for (Aftermath aftermath : Aftermath.values()) {
                sweep(start, run, kind, List.of(aftermath), then);
            }
        }
    }

    /** A crash after every effect, with one seeded aftermath each. */
    void everyCrash(Machine start, Run run, Run then) throws IOException {
        sweep(start, run, Fault.Kind.CRASH_AFTER, List.of(Aftermath.values()), then);
    }

    /** The last round strikes past the end, so the undisturbed run meets its aftermath too. */
    private void sweep(Machine start, Run run, Fault.Kind kind, List<Aftermath> aftermaths, Run then)
            throws IOException {
        boolean struck = true;
        for (int at = 0; struck; at++) {
            Machine machine = start.copy();
            Fault fault = new Fault(kind, at);
            Aftermath aftermath = aftermaths.get(seeds.nextInt(aftermaths.size()));
            long seed = seeds.nextLong();
            try {
                play(machine, run, fault);
                follow(machine, aftermath, seed);
                then.on(machine);
            } catch (AssertionError | IOException e) {
                throw new AssertionError(
                        "%s at effect %d, then %s with seed %d".formatted(kind, at, aftermath, seed), e);
            }
            struck = fault.struck();
            played++;
        }
    }

    private void play(Machine machine, Run run, Fault fault) throws IOException {
        machine.disk.hook((effect, step) -> fault.around(effect, () -> filesystem.around(effect, step)));
        try {
            run.on(machine);
        } catch (Crash | IOException e) {
            if (!fault.struck()) {
                throw e;
            }
        }
    }

    private static void follow(Machine machine, Aftermath aftermath, long seed) throws IOException {
        machine.disk.kill();
        if (aftermath != Aftermath.EXIT) {
            machine.cutPower(seed, aftermath == Aftermath.REBOOT);
        }
    }
}
