package dev.keelson.os;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.concurrent.ThreadLocalRandom;

/**
 * A private file that takes one stream of a command. Unlike a pipe it needs no reader, so a child that the command leaves
 * behind can neither keep us waiting nor die of SIGPIPE once we are gone.
 */
final class Capture implements Closeable {
    private final Path path;
    private final RandomAccessFile file;

    Capture() throws IOException {
        // Files.createTempFile would spend tens of milliseconds on starting SecureRandom.
        path = directory().resolve(".output-" + ThreadLocalRandom.current().nextLong(Long.MAX_VALUE));
        Disk.local().create(path, Disk.PRIVATE_FILE).close();
        file = new RandomAccessFile(path.toFile(), "r");
    }

    /** A rollback has to hear its commands even when the disk is full. */
    private static Path directory() {
        File usual = new File(System.getProperty("java.io.tmpdir"));
        File memory = new File("/dev/shm");
        boolean usable = usual.canWrite() && usual.getUsableSpace() > 2L * Processes.OUTPUT_LIMIT;
        return (usable || !memory.canWrite() ? usual : memory).toPath();
    }

    Path path() {
        return path;
    }

    /** To be called once the command holds the file, so that nothing is left if we are killed. Windows refuses while it is open. */
    void unlink() {
        var _ = path.toFile().delete();
    }

    long size() throws IOException {
        return file.length();
    }

    String text() throws IOException {
        byte[] bytes = new byte[Math.clamp(size(), 0, Processes.OUTPUT_LIMIT)];
        file.readFully(bytes);
        return new String(bytes, UTF_8);
    }

    @Override
    public void close() throws IOException {
        file.close();
        unlink();
    }
}
