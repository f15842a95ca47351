package dev.keelson.release;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.keelson.os.Disk;
import dev.keelson.release.ReleaseException.Fault;
import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPInputStream;

/**
 * Gives the files of a build from a {@link Base} and a {@link Delta}'s patch, in order. The libraries that apply bsdiff hold
 * the old bytes in memory; this holds two buffers.
 *
 * <p>A patch is a header and three compressed streams. Each step of the first says how many bytes of the second to add to
 * old ones, how many of the third to take as they are, and how far to move in the old ones.
 */
final class Patch implements Closeable {
    private static final int HEADER_BYTES = 32;
    private static final int BUFFER_BYTES = 128 << 10;

    private final Disk disk;
    private final Path file;
    private final Base base;
    private final Map<String, String> unchanged = new HashMap<>();
    private final List<Closeable> opened = new ArrayList<>();
    private final Joined old;
    private final byte[] buffer = new byte[BUFFER_BYTES];
    private final byte[] oldBytes = new byte[BUFFER_BYTES];
    private final List<DataInputStream> streams = new ArrayList<>();

    private long position;
    private long toAdd;
    private long toTake;
    private long toMove;

    Patch(Disk disk, Path file, Base base, Listing target) {
        this.disk = disk;
        this.file = file;
        this.base = base;
        base.listing().entries().forEach(entry -> unchanged.put(entry.sha256(), entry.path()));
        old = new Joined(disk, base.directory(), Delta.onlyIn(base.listing(), target));
        opened.add(old);
    }

    /** Writes the next file. Nothing here checks what it holds. */
    void copy(Listing.Entry entry, OutputStream out) throws IOException {
        String same = unchanged.get(entry.sha256());
        try (DataInputStream whole = same == null
                ? null
                : new DataInputStream(disk.open(base.directory().resolve(same)))) {
            for (long left = entry.size(); left > 0; left -= BUFFER_BYTES) {
                int length = (int) Math.min(left, BUFFER_BYTES);
                if (whole == null) {
                    fill(length);
                } else {
                    whole.readFully(buffer, 0, length);
                }
                out.write(buffer, 0, length);
            }
        }
    }

    @Override
    public void close() throws IOException {
        for (Closeable each : opened) {
            each.close();
        }
    }

    private void fill(int length) throws IOException {
        for (int done = 0; done < length; ) {
            if (toAdd > 0) {
                int count = (int) Math.min(toAdd, length - done);
                streams.get(1).readFully(buffer, done, count);
                old.read(position, oldBytes, count);
                add(oldBytes, buffer, done, count);
                position += count;
                toAdd -= count;
                done += count;
            } else if (toTake > 0) {
                int count = (int) Math.min(toTake, length - done);
                streams.get(2).readFully(buffer, done, count);
                toTake -= count;
                done += count;
            } else {
                step();
            }
        }
    }

    private static void add(byte[] from, byte[] to, int offset, int count) {
        for (int i = 0; i < count; i++) {
            to[offset + i] += from[i];
        }
    }

    private void step() throws IOException {
        if (streams.isEmpty()) {
            openStreams();
        }
        position += toMove;
        toAdd = number(streams.getFirst());
        toTake = number(streams.getFirst());
        toMove = number(streams.getFirst());
        if (toAdd < 0 || toTake < 0 || Math.abs(toMove) > Limits.RELEASE_BYTES) {
            throw new ReleaseException(Fault.CORRUPT, "the delta has an impossible step");
        }
    }

    private void openStreams() throws IOException {
        try (DataInputStream header = new DataInputStream(disk.open(file))) {
            if (!new String(header.readNBytes(8), US_ASCII).equals("BSDIFF40")) {
                throw new ReleaseException(Fault.CORRUPT, "the delta is not bsdiff");
            }
            long steps = number(header);
            long sums = number(header);
            for (long start : new long[] {0, steps, steps + sums}) {
                InputStream in = disk.open(file);
                opened.add(in);
                in.skipNBytes(HEADER_BYTES + start);
                InputStream plain = new GZIPInputStream(in, 32 << 10);
                opened.add(plain);
                streams.add(new DataInputStream(new BufferedInputStream(plain, 32 << 10)));
            }
        }
    }

    /** Little-endian, with a sign and a magnitude. */
    private static long number(DataInputStream in) throws IOException {
        long bits = Long.reverseBytes(in.readLong());
        return bits < 0 ? -(bits & Long.MAX_VALUE) : bits;
    }
}
