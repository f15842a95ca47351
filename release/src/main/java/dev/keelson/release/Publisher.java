package dev.keelson.release;

import dev.keelson.json.Json;
import dev.keelson.json.MalformedException;
import java.util.List;

/** Signs one product's documents. Ed25519 is deterministic, so the same document and keys give the same bytes. */
public final class Publisher {
    private final String product;
    private final List<SigningKey> signers;

    public Publisher(String product, List<SigningKey> signers) {
        this.product = product;
        this.signers = List.copyOf(signers);
    }

    public SiteFile channel(Channel channel) {
        return sign(Channel.file(channel.name()), channel.addTo(Envelope.heading(product, Channel.KIND)));
    }

    public SiteFile release(Release release) {
        return sign(Release.file(release.version()), release.addTo(Envelope.heading(product, Release.KIND)));
    }

    public SiteFile installer(InstallerDocument installer) {
        return sign(InstallerDocument.FILE, installer.addTo(Envelope.heading(product, InstallerDocument.KIND)));
    }

    public SiteFile catalog(Catalog catalog) {
        return sign(Catalog.FILE, catalog.addTo(Envelope.heading(product, Catalog.KIND)));
    }

    public SiteFile anchor(String root) {
        return sign(Anchor.FILE, Envelope.heading(product, Anchor.KIND).put("root", root));
    }

    /**
     * Signs a document that the caller has verified. It keeps the signatures of the outgoing keys, so that during a
     * rotation it is good under the old key list and the new.
     */
    public SiteFile countersign(SiteFile document, KeyList outgoing) throws MalformedException {
        Envelope envelope = Envelope.from(Json.parse(document.bytes())).countersign(outgoing.valid(), signers);
        return new SiteFile(document.name(), envelope.toJson().bytes());
    }

    /** The chain says how the first root led to this one, oldest first. */
    public static SiteFile keys(String product, KeyList keys, SigningKey root, List<Succession> chain) {
        Envelope envelope = Envelope.sign(keys.addTo(Envelope.heading(product, KeyList.KIND)), List.of(root));
        List<Json> successions =
                chain.stream().map(link -> link.envelope.toJson()).toList();
        return new SiteFile(
                KeyList.FILE, envelope.toJson().put("successions", successions).bytes());
    }

    /** A key that has been succeeded must never be the root again, since this statement can be replayed. */
    public static Succession succeed(String product, SigningKey oldRoot, String newRoot) {
        Json payload = Envelope.heading(product, Succession.KIND).put("root", newRoot);
        return new Succession(Envelope.sign(payload, List.of(oldRoot)));
    }

    private SiteFile sign(String name, Json payload) {
        return new SiteFile(name, Envelope.sign(payload, signers).toJson().bytes());
    }
}
