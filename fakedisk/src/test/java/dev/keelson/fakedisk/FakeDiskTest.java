package dev.keelson.fakedisk;

import static dev.keelson.fakedisk.ContractTest.write;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.keelson.os.Disk;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class FakeDiskTest {
    private static final Path ROOT = Path.of("/");
    private static final Path A = Path.of("/a");
    private static final Path B = Path.of("/b");

    private final FakeDisk disk = new FakeDisk();

    @Test
    void unsyncedContentIsLostTornZeroedOrKept() throws IOException {
        save(A, "x");
        write(disk.append(A), "yz");

        assertThat(survivors()).containsOnly("a=x", "a=xy", "a=xyz", "a=x_", "a=x__", "a=xy_", "a=x_z");
        assertThat(survivors()).as("the same seeds again").isEqualTo(survivors());
    }

    @Test
    void anySubsetOfUnsyncedNamesSurvivesUntilTheirDirectoryIsSynced() throws IOException {
        save(A, "x");
        disk.delete(A);
        write(disk.create(B, 0644), "y");
        disk.sync(B);
        disk.kill();
        assertThat(survivors()).containsOnly("", "a=x", "b=y", "a=x b=y");

        disk.syncDirectory(ROOT);
        assertThat(survivors()).containsOnly("b=y");
    }

    @Test
    void syncingADirectoryDoesNotSaveItsOwnName() throws IOException {
        disk.createDirectory(A, 0755);
        save(A.resolve("f"), "x");

        assertThat(survivors()).containsOnly("", "a[f=x]");
    }

    @Test
    void aRenamedFileIsInExactlyOnePlace() throws IOException {
        disk.ensureDirectory(A, 0755);
        save(A.resolve("f"), "x");
        disk.createDirectory(B, 0755);
        disk.rename(A.resolve("f"), B.resolve("f"));
        disk.rename(B.resolve("f"), B.resolve("g"));
        disk.delete(A);

        assertThat(survivors()).containsOnly("a[f=x]", "a[f=x] b[]", "a[] b[f=x]", "a[] b[g=x]", "b[f=x]", "b[g=x]");
    }

    @Test
    void aReplacementIsOldOrNewWhereverItCrashes() throws IOException {
        save(A, "old");
        Fault count = Fault.never();
        disk.hook(count);
        FakeDisk before = disk.copy();
        save(A, "new");
        assertThat(count.effects()).isEqualTo(6);
        assertThat(survivors()).containsOnly("a=new");

        for (int n = 0; n < count.effects(); n++) {
            FakeDisk copy = before.copy();
            copy.hook(new Fault(Fault.Kind.CRASH_BEFORE, n));
            assertThatThrownBy(() -> copy.replace(A, "new".getBytes(UTF_8), 0644))
                    .isInstanceOf(Crash.class);
            assertThat(survivors(copy)).allMatch(tree -> tree.endsWith("a=old") || tree.equals("a=new"));
        }
    }

    @Test
    void theDeadHaveNoFurtherEffects() throws IOException {
        disk.hook(new Fault(Fault.Kind.CRASH_AFTER, 0));

        assertThatThrownBy(() -> disk.createDirectory(A, 0755)).isInstanceOf(Crash.class);
        assertThatThrownBy(() -> disk.delete(A)).isInstanceOf(Crash.class);
        assertThat(disk.list(ROOT)).containsExactly("a");
    }

    @Test
    void aSecondSyncDoesNotSaveWhatAFailedOneDropped() throws IOException {
        save(A, "x");
        write(disk.append(A), "y");
        disk.hook(new Fault(Fault.Kind.EIO, 0));

        assertThatThrownBy(() -> disk.sync(A)).hasMessageContaining("Input/output error");
        disk.sync(A);
        assertThat(survivors()).contains("a=x");
    }

    @Test
    void aDiskThatFilledStillDeletes() throws IOException {
        save(A, "x");
        disk.hook(new Fault(Fault.Kind.ENOSPC, 0));

        assertThatThrownBy(() -> disk.create(B, 0644)).hasMessageContaining("No space left");
        disk.delete(A);
        assertThatThrownBy(() -> disk.create(B, 0644)).hasMessageContaining("No space left");
        assertThat(disk.list(ROOT)).isEmpty();
    }

    @Test
    void aWritePastTheCapacityIsCutShort() throws IOException {
        disk.leaveFree(2);

        assertThatThrownBy(() -> write(disk.create(A, 0644), "xyz")).hasMessageContaining("No space left");
        assertThat(tree(disk, ROOT)).isEqualTo("a=xy");
        disk.delete(A);
        assertThat(disk.freeSpace(ROOT)).isEqualTo(2);
    }

    @Test
    void deathReleasesALockAndTheDeadCannotReleaseTheNextOwners() throws IOException {
        Closeable dead = disk.tryLock(A).orElseThrow();
        disk.kill();
        assertThat(disk.tryLock(A)).isPresent();
        dead.close();

        assertThat(disk.tryLock(A)).isEmpty();
        assertThatThrownBy(() -> disk.open(A)).hasMessageContaining("would release its lock");
    }

    private void save(Path file, String text) throws IOException {
        disk.replace(file, text.getBytes(UTF_8), 0644);
    }

    private List<String> survivors() throws IOException {
        return survivors(disk);
    }

    private static List<String> survivors(FakeDisk original) throws IOException {
        List<String> trees = new ArrayList<>();
        for (int seed = 0; seed < 1000; seed++) {
            FakeDisk copy = original.copy();
            copy.cutPower(seed);
            trees.add(tree(copy, ROOT));
        }
        return trees;
    }

    private static String tree(Disk disk, Path directory) throws IOException {
        List<String> entries = new ArrayList<>();
        for (String name : disk.list(directory)) {
            Path path = directory.resolve(name);
            entries.add(
                    disk.is(Disk.Kind.DIRECTORY, path)
                            ? name + "[" + tree(disk, path) + "]"
                            : name + "=" + new String(disk.read(path).orElseThrow(), UTF_8).replace('\0', '_'));
        }
        return String.join(" ", entries);
    }
}
