package dev.keelson.release;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.NoSuchFileException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;

/** A site for "notes" that starts with a key list. */
final class MemorySite implements Source {
    static final SigningKey ROOT = SigningKey.generate();
    static final SigningKey SIGNER = SigningKey.generate();
    static final Publisher PUBLISHER = new Publisher("notes", List.of(SIGNER));
    private static final SiteFile KEYS = keys(ROOT, 1, SIGNER, List.of());

    final Map<String, byte[]> files = new HashMap<>();

    MemorySite() {
        put(KEYS);
    }

    static SiteFile keys(SigningKey root, long generation, SigningKey signer, List<Succession> chain) {
        return Publisher.keys("notes", new KeyList(generation, List.of(signer.publicKey()), List.of()), root, chain);
    }

    static Version version(String text) {
        return Version.parse(text).orElseThrow();
    }

    static Channel stable(long sequence) {
        return new Channel("stable", sequence, version("2.3.0"), Optional.empty());
    }

    /** Bytes that do not compress. */
    static byte[] noise(int size) {
        byte[] bytes = new byte[size];
        new Random(size).nextBytes(bytes);
        return bytes;
    }

    MemorySite put(SiteFile file) {
        files.put(file.name(), file.bytes());
        return this;
    }

    /** Publishes a build of files with these contents, named by their index. */
    Build pack(byte[]... contents) throws IOException {
        ByteArrayOutputStream payload = new ByteArrayOutputStream();
        Packer packer = new Packer(payload);
        for (int i = 0; i < contents.length; i++) {
            packer.file(Integer.toString(i), 0644, new ByteArrayInputStream(contents[i]));
        }
        return put(packer.finish(), payload);
    }

    Build put(Packer.Packed packed, ByteArrayOutputStream payload) {
        files.put(packed.payloadBlob().file(), payload.toByteArray());
        files.put(packed.listingBlob().file(), packed.listing().blob());
        return packed.build(Description.plain("notes"));
    }

    Authority authority() {
        return authority(Trust.pin(ROOT.publicKey()));
    }

    Authority authority(Trust trust) {
        return new Authority(this, "notes", trust, new StillClock());
    }

    @Override
    public InputStream open(String file, long offset) throws IOException {
        byte[] bytes = files.get(file);
        if (bytes == null) {
            throw new NoSuchFileException(file);
        }
        return new ByteArrayInputStream(bytes, (int) offset, bytes.length);
    }
}
