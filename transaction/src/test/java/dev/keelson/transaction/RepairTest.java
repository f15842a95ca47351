package dev.keelson.transaction;

import static dev.keelson.transaction.Machine.JOURNAL;
import static dev.keelson.transaction.Machine.NEW;
import static dev.keelson.transaction.Machine.OLD;
import static dev.keelson.transaction.Machine.RECORDS;
import static dev.keelson.transaction.Machine.REPAIR;
import static dev.keelson.transaction.Machine.STABLE;
import static dev.keelson.transaction.Machine.STATE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.keelson.fakedisk.Fault;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

class RepairTest {
    static final List<Path> FILES = List.of(REPAIR, STABLE, JOURNAL);

    private Machine machine;

    @BeforeEach
    void install() throws IOException {
        machine = Machine.installed(true);
    }

    @ParameterizedTest
    @FieldSource("FILES")
    void aDamagedRecordIsLeftAloneUntilARepair(Path file) throws IOException {
        machine.put(file, "damaged");

        assertThat(machine.settle()).isEmpty();
        assertThat(machine.state()).isInstanceOf(State.Corrupt.class);
        assertThat(machine.calls).isEmpty();

        assertThat(machine.repair(NEW)).isTrue();
        machine.assertSettledOn(NEW, true);
    }

    @ParameterizedTest
    @FieldSource("FILES")
    void nothingTouchesANewerFormatEvenBesideDamagedRecords(Path file) throws IOException {
        for (Path other : FILES) {
            machine.put(other, "damaged");
        }
        machine.put(file, (file.equals(JOURNAL) ? "00000000 " : "") + "{\"format\":2}\n");
        Fault count = Fault.never();
        machine.disk.hook(count);

        assertThat(machine.state()).isEqualTo(new State.TooNew());
        assertThat(machine.settle()).isEmpty();
        machine.acknowledge();
        assertThatThrownBy(() -> machine.upgrade(NEW)).isInstanceOf(IOException.class);
        assertThatThrownBy(() -> machine.repair(NEW)).hasMessageContaining("newer format");
        assertThat(count.effects()).isZero();
    }

    @Test
    void theLockAndTheReceiptsOutlastARepair() throws IOException {
        Receipts receipts = new Receipts(machine.disk, STATE);
        receipts.write("first", new byte[] {1});

        try (Transaction transaction = machine.open()) {
            transaction.repair(NEW, List.of(OLD), Answer.STOPPED, machine);
            assertThat(Transaction.open(machine.disk, STATE)).isEmpty();
            assertThat(machine.text(STATE.resolve(Transaction.quarantineOf(NEW)).resolve("stable")))
                    .contains(OLD.version());
            transaction.discardQuarantine();
        }
        assertThat(machine.disk.list(STATE)).containsExactly("lock", "receipts", "transaction");
        assertThat(receipts.find("first")).contains(new byte[] {1});
    }

    @Test
    void aFailedRepairStaysBrokenKeepsItsQuarantineAndRemembersThatTheServiceRan() throws IOException {
        machine.flawed.add(NEW);
        assertThatThrownBy(() -> machine.repair(NEW)).hasMessage("it does not answer");
        try (Transaction transaction = machine.open()) {
            transaction.discardQuarantine();
        }

        assertThat(machine.settle()).isEmpty();
        assertThat(machine.state()).isEqualTo(new State.Unsettled());
        assertThat(machine.running).isEmpty();
        assertThat(machine.disk.list(STATE)).contains("quarantine-b");
        assertThat(machine.repair(new Slot("2.4.0", "c"))).isTrue();
    }

    @Test
    void aRepairStartsTheServiceThatAnUnresolvedUpgradeOwed() throws IOException {
        machine.flawed.addAll(List.of(OLD, NEW));
        machine.upgrade(NEW);
        machine.running.clear();

        assertThat(machine.repair(new Slot("2.4.0", "c"))).isTrue();
    }

    @Test
    void onlyAnEmptyStateCanBeSeededAndErasingMakesOneDurably() throws IOException {
        machine.put(REPAIR, "damaged");
        try (Transaction transaction = machine.open()) {
            assertThatThrownBy(() -> transaction.seed(NEW)).hasMessage("only an empty state can be seeded");
            transaction.erase();
        }
        for (int seed = 0; seed < 30; seed++) {
            Machine cut = machine.copy();
            cut.cutPower(seed, false);
            assertThat(cut.state()).isEqualTo(new State.Empty());
            assertThat(cut.disk.exists(RECORDS)).isFalse();
        }
    }
}
