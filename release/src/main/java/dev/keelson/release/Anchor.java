package dev.keelson.release;

import dev.keelson.json.Json;
import dev.keelson.json.MalformedException;
import dev.keelson.release.ReleaseException.Fault;
import java.util.List;

/**
 * A signing key's own word on which root it serves, for a publisher who holds nothing else. The key list cannot tell
 * them, since anyone can make a root and list a public key under it. Machines do not read this.
 */
public final class Anchor {
    /** Its name on the site. */
    public static final String FILE = "anchor.json";

    static final String KIND = "anchor";

    private Anchor() {}

    /** The root that a site names for itself. It shows only that the site is whole, so nothing is installed by it. */
    public static String claimedBy(Source source) throws ReleaseException {
        try {
            return Envelope.from(Json.parse(Fetch.document(source, KeyList.FILE))).signers().stream()
                    .findFirst()
                    .orElseThrow(() -> new MalformedException("nobody has signed it"));
        } catch (MalformedException e) {
            throw ReleaseException.unreadable(KeyList.FILE, e);
        }
    }

    /** The root that this very key has named. */
    public static String root(Source source, String product, SigningKey signer) throws ReleaseException {
        try {
            Envelope envelope = Envelope.from(Json.parse(Fetch.document(source, FILE)));
            if (!envelope.isSignedBy(List.of(signer.publicKey()), SignatureCheck.ed25519())) {
                throw new ReleaseException(Fault.BAD_SIGNATURE, FILE + " is not signed by this key");
            }
            return envelope.open(product, KIND).text("root");
        } catch (MalformedException e) {
            throw ReleaseException.unreadable(FILE, e);
        }
    }
}
