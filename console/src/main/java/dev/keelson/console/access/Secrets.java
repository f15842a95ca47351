package dev.keelson.console.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keelson.release.Sha256;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.text.Normalizer;
import java.util.HexFormat;
import javax.crypto.Mac;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;
import javax.crypto.spec.SecretKeySpec;

/** Makes tokens and ids, and hashes tokens and passwords. */
public final class Secrets {
    private static final int ROUNDS = 600_000;
    private static final int TOKEN_BYTES = 24;
    private static final SecureRandom RANDOM = new SecureRandom();

    /**
     * A hash that matches no password and takes as long to check as a real one, so that timing does not reveal which
     * names exist.
     */
    static final String NO_PASSWORD = "pbkdf2-sha256:" + ROUNDS + ":00:00";

    private Secrets() {}

    public static String newId() {
        return random(8);
    }

    /** The secret part of a token. */
    public static String newDigits() {
        return random(TOKEN_BYTES);
    }

    /** As {@link #newDigits}, but always the same for one secret and one purpose. They tell nothing of that secret. */
    public static String derivedDigits(String secret, String purpose) {
        return HexFormat.of().formatHex(sign(secret.getBytes(UTF_8), purpose), 0, TOKEN_BYTES);
    }

    /** HMAC-SHA256. */
    public static byte[] sign(byte[] key, String text) {
        try {
            Mac mac = Mac.getInstance("HmacSHA256");
            mac.init(new SecretKeySpec(key, mac.getAlgorithm()));
            return mac.doFinal(text.getBytes(UTF_8));
        } catch (GeneralSecurityException e) {
            throw new AssertionError("every Java has HMAC", e);
        }
    }

    /** A token is too long to guess, so a fast hash will do. */
    public static String hash(String token) {
        return Sha256.of(token.getBytes(UTF_8));
    }

    public static boolean same(String one, String other) {
        return MessageDigest.isEqual(one.getBytes(UTF_8), other.getBytes(UTF_8));
    }

    static String hashPassword(String password) {
        return stretch(password, ROUNDS, random(16));
    }

    static boolean isPassword(String password, String stored) {
        String[] parts = stored.split(":", -1);
        return same(stretch(password, Integer.parseInt(parts[1]), parts[2]), stored);
    }

    private static String stretch(String password, int rounds, String salt) {
        char[] typed = Normalizer.normalize(password, Normalizer.Form.NFKC).toCharArray();
        try {
            byte[] key = SecretKeyFactory.getInstance("PBKDF2WithHmacSHA256")
                    .generateSecret(new PBEKeySpec(typed, HexFormat.of().parseHex(salt), rounds, 256))
                    .getEncoded();
            return "pbkdf2-sha256:" + rounds + ":" + salt + ":" + HexFormat.of().formatHex(key);
        } catch (GeneralSecurityException e) {
            throw new AssertionError("every Java has PBKDF2", e);
        }
    }

    private static String random(int count) {
        byte[] bytes = new byte[count];
        RANDOM.nextBytes(bytes);
        return HexFormat.of().formatHex(bytes);
    }
}
