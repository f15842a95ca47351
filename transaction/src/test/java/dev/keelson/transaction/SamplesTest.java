package dev.keelson.transaction;

import static dev.keelson.transaction.Machine.JOURNAL;
import static dev.keelson.transaction.Machine.NEW;
import static dev.keelson.transaction.Machine.OLD;
import static dev.keelson.transaction.Machine.REPAIR;
import static dev.keelson.transaction.Machine.RUNNING;
import static dev.keelson.transaction.Machine.STABLE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.keelson.os.Disk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** The samples are released formats. Add new ones, and never change these. */
class SamplesTest {
    private static final Path SAMPLES = Path.of("src/test/resources/samples");

    static String sample(String name) throws IOException {
        return Files.readString(SAMPLES.resolve(name));
    }

    @Test
    void theJournalOfAPromotionOpens() throws IOException {
        assertThat(with(JOURNAL, "promoted.journal").settle()).contains(new Result.Promoted(OLD, NEW, true));
    }

    @Test
    void theJournalOfARollbackOpens() throws IOException {
        assertThat(with(JOURNAL, "rolled-back.journal").settle())
                .contains(new Result.RolledBack(OLD, NEW, true, new Cause("failed", "it does not answer")));
    }

    @Test
    void aSlotOpens() throws IOException {
        assertThat(with(STABLE, "stable").state()).isEqualTo(new State.Stable(OLD));
    }

    @Test
    void aRepairsIntentOpens() throws IOException {
        assertThat(RepairIntent.read(with(REPAIR, "repair").disk, REPAIR)).contains(new RepairIntent(NEW, RUNNING));
    }

    @Test
    void aReceiptIsFoundByAnIdThatIsNoFileName() throws IOException {
        Receipts receipts = new Receipts(Disk.local(), SAMPLES);

        assertThat(receipts.find("../é 1")).contains("any bytes".getBytes(UTF_8));
        assertThat(receipts.find("../é 2")).isEmpty();
    }

    private static Machine with(Path file, String sample) throws IOException {
        Machine machine = Machine.installed(false);
        machine.put(file, sample(sample));
        return machine;
    }
}
