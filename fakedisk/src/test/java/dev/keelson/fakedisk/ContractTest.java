package dev.keelson.fakedisk;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.keelson.os.Disk;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Makes the same calls on the real disk and on the fake, and compares each answer and each kind of refusal. */
class ContractTest {
    private static final List<String> NAMES = List.of("a", "b", "c");

    private interface Call {
        Object on(Disk disk) throws IOException;
    }

    private interface Change {
        void on(Disk disk) throws IOException;
    }

    private final Disk real = Disk.local();
    private final Disk fake = new FakeDisk();
    private final List<String> history = new ArrayList<>();
    private final Set<String> refusals = new TreeSet<>();

    @TempDir
    Path temporary;

    @Test
    void anySequenceOfCallsHasTheSameResultsOnBothDisks() throws IOException {
        for (int seed = 0; seed < 100; seed++) {
            Path root = directory("seed-" + seed);
            Random random = new Random(seed);
            history.clear();
            for (int step = 0; step < 80; step++) {
                changeSomething(root, random);
                lookAt(root.resolve(anyPath(random)));
            }
            compare("tree " + root, disk -> tree(disk, root));
        }
        assertThat(refusals)
                .containsExactly(
                        "DirectoryNotEmptyException",
                        "FileAlreadyExistsException",
                        "FileSystemException",
                        "NoSuchFileException",
                        "NotDirectoryException",
                        "NotLinkException");
    }

    @Test
    void twoDotsLeaveTheDirectoryThatALinkLedTo() throws IOException {
        Path deep = directory("top/deep");
        Path link = directory("side").resolve("link");
        change("link", disk -> disk.createLink(link, Path.of("../top/./deep")));

        assertThat(compare("resolve", disk -> disk.realPath(link.resolve(".."))))
                .isEqualTo(deep.getParent());
    }

    @Test
    void aWriterFollowsItsFileThroughARenameAndAReaderKeepsItThroughADeletion() throws IOException {
        Path root = directory("streams");

        assertThat(compare("streams", disk -> {
                    try (OutputStream out = disk.create(root.resolve("a"), 0644)) {
                        disk.rename(root.resolve("a"), root.resolve("b"));
                        out.write("skip kept".getBytes(UTF_8));
                    }
                    try (InputStream in = disk.open(root.resolve("b"))) {
                        disk.delete(root.resolve("b"));
                        in.skipNBytes(5);
                        return new String(in.readAllBytes(), UTF_8);
                    }
                }))
                .isEqualTo("kept");
    }

    @Test
    void writingAdvancesTheChangeTime() throws Exception {
        Path file = directory("times").resolve("file");
        for (Disk disk : List.of(real, fake)) {
            disk.create(file, 0644).close();
            long before = disk.stat(file).orElseThrow().changed();
            // The kernel stamps files from a coarse clock.
            Thread.sleep(20);
            write(disk.append(file), "more");
            assertThat(disk.stat(file).orElseThrow().changed()).isGreaterThan(before);
        }
    }

    @Test
    void aLockHasOneOwnerUntilItIsClosed() throws IOException {
        Path file = directory("locks").resolve("lock");
        for (Disk disk : List.of(real, fake)) {
            try (Closeable _ = disk.tryLock(file).orElseThrow()) {
                assertThat(disk.tryLock(file)).isEmpty();
            }
            disk.tryLock(file).orElseThrow().close();
        }
        lookAt(file);
    }

    private void changeSomething(Path root, Random random) {
        Path path = root.resolve(anyPath(random));
        Path other = random.nextBoolean() ? anyPath(random) : root.resolve(anyPath(random));
        int mode = 0700 | random.nextInt(0100);
        switch (random.nextInt(9)) {
            case 0 -> change("create " + path, disk -> write(disk.create(path, mode), "first"));
            case 1 -> change("append " + path, disk -> write(disk.append(path), "more"));
            case 2, 3 -> change("mkdir " + path, disk -> disk.createDirectory(path, mode));
            case 4 -> change("link " + path + " " + other, disk -> disk.createLink(path, other));
            case 5, 6 -> change("rename " + path + " " + other, disk -> disk.rename(path, root.resolve(other)));
            default -> change("delete " + path, disk -> disk.delete(path));
        }
    }

    private void lookAt(Path path) {
        compare("stat " + path, disk -> describe(disk, path));
        compare("list " + path, disk -> disk.list(path));
        compare("readLink " + path, disk -> disk.readLink(path));
        compare("realPath " + path, disk -> disk.realPath(path));
        compare("read " + path, disk -> disk.read(path).map(bytes -> new String(bytes, UTF_8)));
    }

    private void change(String what, Change change) {
        history.add(what);
        compare(what, disk -> {
            change.on(disk);
            return "done";
        });
    }

    private Object compare(String what, Call call) {
        Object expected = outcome(call, real);
        assertThat(outcome(call, fake)).as(() -> what + " after " + history).isEqualTo(expected);
        return expected;
    }

    private Object outcome(Call call, Disk disk) {
        try {
            return call.on(disk);
        } catch (IOException e) {
            // Reading a directory fails with a bare IOException on the real disk.
            String kind = e.getClass() == IOException.class
                    ? "FileSystemException"
                    : e.getClass().getSimpleName();
            refusals.add(kind);
            return kind;
        }
    }

    private Path directory(String name) throws IOException {
        Path directory = temporary.toRealPath().resolve(name);
        real.ensureDirectory(directory, 0755);
        fake.ensureDirectory(directory, 0755);
        return directory;
    }

    private static Path anyPath(Random random) {
        Path name = Path.of(NAMES.get(random.nextInt(NAMES.size())));
        return random.nextInt(5) < 2 ? name.resolve(anyPath(random)) : name;
    }

    private static List<Object> tree(Disk disk, Path path) throws IOException {
        List<Object> found = new ArrayList<>(List.of(path, describe(disk, path)));
        if (disk.is(Disk.Kind.DIRECTORY, path)) {
            for (String name : disk.list(path)) {
                found.add(tree(disk, path.resolve(name)));
            }
        }
        return found;
    }

    private static Object describe(Disk disk, Path path) throws IOException {
        return disk.stat(path).map(stat -> switch (stat.kind()) {
            case FILE -> List.of(stat.kind(), stat.mode(), stat.size());
            case DIRECTORY -> List.of(stat.kind(), stat.mode());
            case LINK, OTHER -> List.of(stat.kind(), stat.size());
        });
    }

    static void write(OutputStream stream, String text) throws IOException {
        try (stream) {
            stream.write(text.getBytes(UTF_8));
        }
    }
}
