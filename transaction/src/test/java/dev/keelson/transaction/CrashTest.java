package dev.keelson.transaction;

import static dev.keelson.transaction.Machine.JOURNAL;
import static dev.keelson.transaction.Machine.NEW;
import static dev.keelson.transaction.Machine.OLD;
import static dev.keelson.transaction.Machine.RECORDS;
import static dev.keelson.transaction.Machine.REPAIR;
import static dev.keelson.transaction.Machine.STABLE;
import static dev.keelson.transaction.Machine.STATE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.keelson.fakedisk.Effect;
import dev.keelson.fakedisk.Hook;
import java.io.IOException;
import java.nio.file.AtomicMoveNotSupportedException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A fault at every effect of a run, and then a crash at every effect of the run that recovers from it. */
@Tag("slow")
class CrashTest {
    private static final Slot THIRD = new Slot("2.4.0", "c");
    private static final Pattern PROMOTE_INTENT =
            Pattern.compile("\n\\p{XDigit}{8} \\{\"phase\":\"promote-intent\"}\n");

    private static final Hook OVERLAY = (effect, step) -> {
        if (effect.equals(new Effect(Effect.Kind.RENAME, RECORDS))) {
            throw new AtomicMoveNotSupportedException(RECORDS.toString(), null, "Invalid cross-device link");
        }
        step.take();
    };

    @ParameterizedTest(name = "running: {0}, flawed: {1}")
    @CsvSource({"true,false", "true,true", "false,false", "false,true"})
    void anUpgradeSettlesOnOneReleaseWhereverItIsCutShort(boolean running, boolean flawed) throws IOException {
        Machine start = Machine.installed(running);
        if (flawed) {
            start.flawed.add(NEW);
        }
        Mishaps mishaps = new Mishaps(Hook.NONE);
        Set<Slot> winners = new HashSet<>();

        mishaps.everyFault(start, machine -> upgrade(machine, NEW), cutShort -> {
            winners.add(settleAndCheck(cutShort.copy(), running));
            mishaps.everyCrash(cutShort, CrashTest::recover, machine -> settleAndCheck(machine, running));
        });

        assertThat(winners).isEqualTo(flawed ? Set.of(OLD) : Set.of(OLD, NEW));
        assertThat(mishaps.played()).isGreaterThan(5_000);
    }

    @ParameterizedTest(name = "running: {0}, on OverlayFS: {1}, second try from release {2}")
    @CsvSource({"true,false,b", "true,true,c", "false,true,b", "false,false,c"})
    void repeatingARepairCompletesItAndLosesNothing(boolean running, boolean overlay, String release)
            throws IOException {
        Slot second = new Slot(NEW.version(), release);
        Mishaps mishaps = new Mishaps(overlay ? OVERLAY : Hook.NONE);
        Mishaps.Run again = machine -> {
            machine.settle();
            if (!(machine.state() instanceof State.Stable)) {
                machine.repair(second);
            }
        };

        mishaps.everyFault(broken(running), machine -> machine.repair(NEW), cutShort -> {
            assertThat(cutShort.state())
                    .as("a repair is never mistaken for a fresh machine")
                    .isNotEqualTo(new State.Empty());
            boolean owedAtFirst = running && isStillOwed(cutShort, REPAIR);
            mishaps.everyCrash(cutShort, again, machine -> {
                boolean owed = owedAtFirst && isStillOwed(machine, REPAIR);
                again.on(machine);
                assertThat(machine.passedReadback).contains(machine.active());
                machine.assertSettledOn(machine.active(), owed);
                assertThat(quarantined(machine)).contains("damaged", "damaged too");
            });
        });

        assertThat(mishaps.played()).isGreaterThan(3_000);
    }

    @Test
    void aRepairThatWasSeenToEndDoesNotComeBackAfterALaterUpgrade() throws IOException {
        Mishaps mishaps = new Mishaps(Hook.NONE);
        mishaps.everyFault(broken(false), machine -> machine.repair(NEW), repaired -> {
            if (repaired.state() instanceof State.Stable) {
                upgrade(repaired, THIRD);
                for (int seed = 0; seed < 20; seed++) {
                    Machine machine = repaired.copy();
                    machine.cutPower(seed, false);
                    recover(machine);
                    machine.assertSettledOn(THIRD, false);
                }
            }
        });
    }

    private static void upgrade(Machine machine, Slot candidate) throws IOException {
        machine.upgrade(candidate);
        machine.acknowledge();
    }

    private static void recover(Machine machine) throws IOException {
        machine.settle();
        machine.acknowledge();
    }

    private static Slot settleAndCheck(Machine machine, boolean wasRunning) throws IOException {
        boolean decided = PROMOTE_INTENT.matcher(machine.text(JOURNAL)).find()
                || machine.state().equals(new State.Stable(NEW));
        Slot winner = decided ? NEW : OLD;
        boolean owed = wasRunning && isStillOwed(machine, JOURNAL);

        recover(machine);

        machine.assertSettledOn(winner, owed);
        assertThat(machine.disk.list(RECORDS)).doesNotContain("journal", "experiment", "reserve");
        if (decided) {
            assertThat(machine.passedReadback).contains(NEW);
        }
        Class<?> untrue = decided ? Result.RolledBack.class : Result.Promoted.class;
        assertThat(machine.told).as("a result, once given, stands").noneMatch(untrue::isInstance);
        return winner;
    }

    /** With no intent on record, a service that a power cut took down is not the transaction's to start. */
    private static boolean isStillOwed(Machine machine, Path intent) throws IOException {
        return !machine.lostToPower || machine.disk.exists(intent);
    }

    private static Machine broken(boolean running) throws IOException {
        Machine machine = Machine.installed(running);
        machine.put(STABLE, "damaged");
        machine.put(JOURNAL, "damaged too");
        return machine;
    }

    private static List<String> quarantined(Machine machine) throws IOException {
        List<String> contents = new ArrayList<>();
        for (String directory : machine.disk.list(STATE)) {
            if (directory.startsWith("quarantine-")) {
                for (String name : machine.disk.list(STATE.resolve(directory))) {
                    contents.add(machine.text(STATE.resolve(directory).resolve(name)));
                }
            }
        }
        return contents;
    }
}
