package dev.keelson.release;

import dev.keelson.release.ReleaseException.Fault;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.SecureRandom;
import java.security.Signature;
import java.security.interfaces.EdECPrivateKey;
import java.security.spec.NamedParameterSpec;
import java.security.spec.PKCS8EncodedKeySpec;
import java.security.spec.X509EncodedKeySpec;
import java.util.Base64;

/** An Ed25519 private key. Its public half is written as base64 of the raw 32 bytes. */
public final class SigningKey {
    private static final String ALGORITHM = "Ed25519";
    private static final String BEGIN = "-----BEGIN PRIVATE KEY-----";
    private static final String END = "-----END PRIVATE KEY-----";

    /** What X.509 puts before a raw key: 12 bytes, so their base64 joins the key's without padding. */
    private static final String X509_PREFIX = "MCowBQYDK2VwAyEA";

    private final KeyPair pair;

    private SigningKey(SecureRandom seed) {
        try {
            KeyPairGenerator generator = KeyPairGenerator.getInstance(ALGORITHM);
            generator.initialize(NamedParameterSpec.ED25519, seed);
            pair = generator.generateKeyPair();
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("this Java has no Ed25519", e);
        }
    }

    public static SigningKey generate() {
        return new SigningKey(new SecureRandom());
    }

    /** Reads unencrypted PKCS#8, as {@link #pem} and {@code openssl genpkey -algorithm ed25519} write it. */
    public static SigningKey parse(String pem) throws ReleaseException {
        int begin = pem.indexOf(BEGIN);
        int end = pem.indexOf(END, begin + BEGIN.length());
        if (begin < 0 || end < 0) {
            throw new ReleaseException(Fault.INVALID, "it is not an unencrypted private key in PEM form");
        }
        try {
            byte[] encoded = Base64.getMimeDecoder().decode(pem.substring(begin + BEGIN.length(), end));
            var key = (EdECPrivateKey)
                    KeyFactory.getInstance(ALGORITHM).generatePrivate(new PKCS8EncodedKeySpec(encoded));
            return new SigningKey(new KnownSeed(key.getBytes().orElseThrow()));
        } catch (GeneralSecurityException | IllegalArgumentException e) {
            throw new ReleaseException(Fault.INVALID, "it is not an Ed25519 private key", e);
        }
    }

    public String pem() {
        return BEGIN + "\n"
                + Base64.getEncoder().encodeToString(pair.getPrivate().getEncoded()) + "\n" + END + "\n";
    }

    public String publicKey() {
        return Base64.getEncoder().encodeToString(pair.getPublic().getEncoded()).substring(X509_PREFIX.length());
    }

    byte[] sign(byte[] message) {
        try {
            Signature signer = Signature.getInstance(ALGORITHM);
            signer.initSign(pair.getPrivate());
            signer.update(message);
            return signer.sign();
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("this Java has no Ed25519", e);
        }
    }

    static boolean verifies(String publicKey, byte[] message, byte[] signature) {
        try {
            var encoded = new X509EncodedKeySpec(Base64.getDecoder().decode(X509_PREFIX + publicKey));
            Signature verifier = Signature.getInstance(ALGORITHM);
            verifier.initVerify(KeyFactory.getInstance(ALGORITHM).generatePublic(encoded));
            verifier.update(message);
            return verifier.verify(signature);
        } catch (GeneralSecurityException | IllegalArgumentException e) {
            return false;
        }
    }

    /** PKCS#8 holds only the seed, and the JDK derives a public key from one only while it generates a pair. */
    private static final class KnownSeed extends SecureRandom {
        private static final long serialVersionUID = 1L;

        private final byte[] seed;

        KnownSeed(byte[] seed) {
            this.seed = seed;
        }

        @Override
        public void nextBytes(byte[] bytes) {
            System.arraycopy(seed, 0, bytes, 0, bytes.length);
        }
    }
}
