package dev.keelson.transaction;

import static dev.keelson.transaction.Machine.JOURNAL;
import static dev.keelson.transaction.Machine.NEW;
import static dev.keelson.transaction.Machine.OLD;
import static dev.keelson.transaction.SamplesTest.sample;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertTimeout;

import dev.keelson.fakedisk.FakeDisk;
import dev.keelson.json.MalformedException;
import dev.keelson.os.Disk;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JournalTest {
    /** The records that a journal holds at some point of a promotion or a rollback. */
    @Provide
    Arbitrary<List<String>> journals() throws IOException {
        List<List<String>> journals = new ArrayList<>();
        for (String name : List.of("promoted.journal", "rolled-back.journal")) {
            List<String> records = sample(name).lines().map(line -> line + "\n").toList();
            for (int length = 2; length <= records.size(); length++) {
                journals.add(records.subList(0, length));
            }
        }
        return Arbitraries.of(journals);
    }

    @Property(seed = "1", tries = 3000)
    void anyDamageIsATornTailOrARefusalAndNeverAWrongPromotion(
            @ForAll("journals") List<String> records,
            @ForAll @IntRange(max = 500) int position,
            @ForAll @IntRange(max = 80) int removed,
            @ForAll @Size(max = 12) byte[] inserted)
            throws IOException {
        String whole = String.join("", records);
        int at = position % (whole.length() + 1);
        Machine machine = with(new StringBuilder(whole)
                .replace(at, at + removed, new String(inserted, ISO_8859_1))
                .toString());

        switch (machine.settle().orElse(null)) {
            case null -> {
                assertThat(machine.state()).isInstanceOfAny(State.Corrupt.class, State.TooNew.class);
                assertThat(machine.calls).isEmpty();
            }
            case Result.Promoted _ -> {
                assertThat(whole).contains("promote-intent");
                machine.assertSettledOn(NEW, true);
            }
            case Result.RolledBack _ -> machine.assertSettledOn(OLD, true);
            case Result.Unresolved unresolved -> throw new AssertionError(unresolved);
        }
    }

    @Property(seed = "2", tries = 100)
    void everyByteBeforeTheLastRecordIsGuarded(
            @ForAll("journals") List<String> records, @ForAll @IntRange(min = 1, max = 255) int flip) {
        String whole = String.join("", records);
        for (int at = 0; at < whole.length() - records.getLast().length(); at++) {
            StringBuilder damaged = new StringBuilder(whole);
            damaged.setCharAt(at, (char) (whole.charAt(at) ^ flip));

            assertThatThrownBy(() -> read(damaged.toString()), "%s", damaged).isInstanceOf(MalformedException.class);
        }
    }

    @Property(seed = "3")
    void aTornOrZeroedLastRecordCountsAsUnwritten(
            @ForAll("journals") List<String> records, @ForAll @IntRange(max = 200) int cut, @ForAll boolean zeroed)
            throws IOException {
        String last = records.getLast();
        int kept = cut % last.length();
        String before = String.join("", records.subList(0, records.size() - 1));
        Machine torn = with(before + last.substring(0, kept) + "\0".repeat(zeroed ? last.length() - kept : 0));
        Machine unwritten = with(before);

        assertThat(torn.settle()).isEqualTo(unwritten.settle());
        assertThat(torn.calls).isEqualTo(unwritten.calls);
        assertThat(torn.state().getClass()).isEqualTo(unwritten.state().getClass());
    }

    @Property(seed = "4")
    void aRecordOutOfItsPlaceIsCorruption(
            @ForAll("journals") List<String> records,
            @ForAll @IntRange(max = 5) int which,
            @ForAll @IntRange(max = 6) int where) {
        List<String> repeated = new ArrayList<>(records);
        repeated.add(where % (records.size() + 1), records.get(which % records.size()));

        assertThatThrownBy(() -> read(String.join("", repeated))).isInstanceOf(MalformedException.class);
    }

    @Property(seed = "5", tries = 300)
    void whatTheHostSaysStaysText(@ForAll @StringLength(max = 200) String any) throws IOException {
        String text = any + "\"}\n00000000 {\"phase\":\"promote-intent\"}\n";
        Answer answer = new Answer(true, text, text);
        FakeDisk disk = Machine.installed(false).disk;
        Journal.begin(disk, JOURNAL, OLD, new Slot(text, "b"), answer).recordRollback(answer, new Cause(text, text));

        Journal journal = Journal.read(disk, JOURNAL).orElseThrow();

        assertThat(journal.to().version()).isEqualTo(text);
        assertThat(journal.answer()).isEqualTo(answer);
        assertThat(journal.cause()).contains(new Cause(text, text));
    }

    @Property(seed = "6", tries = 50)
    void theLimitIs64KiB(@ForAll("journals") List<String> records, @ForAll @IntRange(min = 1, max = 1 << 20) int excess)
            throws IOException {
        String whole = String.join("", records);
        String atLimit = whole + "\0".repeat(64 * 1024 - whole.length());

        assertThat(read(atLimit)).isPresent();
        assertThatThrownBy(() -> read(atLimit + "\0".repeat(excess))).hasMessageContaining("too long");
    }

    @Test
    void aHugeJournalIsRefusedWithoutBeingRead(@TempDir Path directory) throws IOException {
        Path file = Files.writeString(directory.resolve("journal"), sample("promoted.journal"));
        try (RandomAccessFile sparse = new RandomAccessFile(file.toFile(), "rw")) {
            sparse.setLength(8L << 30);
        }
        assertTimeout(
                Duration.ofSeconds(5),
                () -> assertThatThrownBy(() -> Journal.read(Disk.local(), file)).hasMessageContaining("too long"));
    }

    private static Optional<Journal> read(String bytes) throws IOException {
        return Journal.read(with(bytes).disk, JOURNAL);
    }

    /** Each character stands for one byte. */
    private static Machine with(String bytes) throws IOException {
        Machine machine = Machine.installed(false);
        machine.disk.replace(JOURNAL, bytes.getBytes(ISO_8859_1), Disk.PRIVATE_FILE);
        return machine;
    }
}
