package dev.keelson.release;

import dev.keelson.os.Disk;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.Locale;

/** SHA-256 digests, written as 64 lower-case hex digits. */
public final class Sha256 {
    static final int BYTES = 32;

    private Sha256() {}

    public static MessageDigest start() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every Java has SHA-256", e);
        }
    }

    /** Finishes a digest. */
    public static String hex(MessageDigest digest) {
        return HexFormat.of().formatHex(digest.digest());
    }

    public static String of(byte[] bytes) {
        return HexFormat.of().formatHex(start().digest(bytes));
    }

    public static String of(Disk disk, Path file) throws IOException {
        return of(disk, file, buffer());
    }

    /** For many files in a row, which would otherwise cost a buffer each. */
    static String of(Disk disk, Path file, byte[] buffer) throws IOException {
        MessageDigest digest = start();
        try (InputStream in = disk.open(file)) {
            for (int count; (count = in.read(buffer)) >= 0; ) {
                digest.update(buffer, 0, count);
            }
        }
        return hex(digest);
    }

    static byte[] buffer() {
        return new byte[64 << 10];
    }

    static boolean isDigest(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (!HexFormat.isHexDigit(text.charAt(i))) {
                return false;
            }
        }
        return text.length() == 2 * BYTES && text.equals(text.toLowerCase(Locale.ROOT));
    }
}
