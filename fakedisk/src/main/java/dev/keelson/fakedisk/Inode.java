package dev.keelson.fakedisk;

import dev.keelson.os.Disk.Kind;
import java.util.Arrays;
import java.util.random.RandomGenerator;

/** A file, directory or link, apart from its name. It is immutable, so copies of a disk share it. */
final class Inode {
    final Kind kind;
    final int mode;
    final long changed;

    /** A file's content, or a link's target. Nobody may write to it. */
    final byte[] bytes;

    /** A {@code Disk} only ever appends, so what is durable is a prefix. */
    private final int durable;

    /** Linux drops the pages of a failed sync, and a second sync succeeds without them. */
    private final boolean syncFailed;

    Inode(Kind kind, int mode, long changed, byte[] bytes) {
        this(kind, mode, changed, bytes, bytes.length, false);
    }

    private Inode(Kind kind, int mode, long changed, byte[] bytes, int durable, boolean syncFailed) {
        this.kind = kind;
        this.mode = mode;
        this.changed = changed;
        this.bytes = bytes;
        this.durable = durable;
        this.syncFailed = syncFailed;
    }

    Inode appended(byte[] more, int offset, int length, long now) {
        byte[] all = Arrays.copyOf(bytes, bytes.length + length);
        System.arraycopy(more, offset, all, bytes.length, length);
        return new Inode(kind, mode, now, all, durable, syncFailed);
    }

    Inode touched(long now) {
        return new Inode(kind, mode, now, bytes, durable, syncFailed);
    }

    Inode synced() {
        return syncFailed ? this : new Inode(kind, mode, changed, bytes);
    }

    Inode afterFailedSync() {
        return new Inode(kind, mode, changed, bytes, durable, durable < bytes.length);
    }

    /** What was not synced is gone, torn or whole, and some of what remains may read as zeros. */
    Inode afterPowerCut(RandomGenerator random) {
        if (durable == bytes.length) {
            return this;
        }
        int length = switch (random.nextInt(3)) {
            case 0 -> durable;
            case 1 -> random.nextInt(durable, bytes.length);
            default -> bytes.length;
        };
        byte[] left = Arrays.copyOf(bytes, length);
        if (length > durable && random.nextInt(3) == 0) {
            int start = random.nextBoolean() ? durable : random.nextInt(durable, length);
            int end = random.nextBoolean() ? length : random.nextInt(start, length) + 1;
            Arrays.fill(left, start, end, (byte) 0);
        }
        return new Inode(kind, mode, changed, left);
    }
}
