package dev.keelson.release;

/** Verifies one signature. A simulation that meets the same ones again and again can remember the answers. */
@FunctionalInterface
public interface SignatureCheck {
    /** The key is base64 of the raw 32 bytes. Anything else verifies nothing. */
    boolean verifies(String publicKey, byte[] message, byte[] signature);

    static SignatureCheck ed25519() {
        return SigningKey::verifies;
    }
}
