package dev.keelson.cli.site;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keelson.cli.refusal.Refusal;
import dev.keelson.json.Json;
import dev.keelson.json.MalformedException;
import dev.keelson.os.Disk;
import dev.keelson.release.SigningKey;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;

/**
 * A product's keys. {@code root.pem} and {@code signing.pem} are PKCS#8. {@code public.json} holds the root's public
 * half, so that {@code root.pem} can stay offline once the site has its list of keys.
 */
public record Keys(Disk disk, Path folder) {
    private static final String ROOT = "root.pem";
    private static final String SIGNING = "signing.pem";
    private static final String PUBLIC = "public.json";

    /** Never replaces a key, and finishes a creation that was cut short. False when there was nothing to do. */
    public boolean create() throws IOException {
        if (disk.exists(folder.resolve(PUBLIC))) {
            return false;
        }
        disk.ensureDirectory(folder, Disk.PRIVATE_DIRECTORY);
        try (Closeable _ = disk.tryLock(folder.resolve(".lock"))
                .orElseThrow(() -> new Refusal("another keelson is creating the keys in " + folder + "."))) {
            for (String name : new String[] {ROOT, SIGNING}) {
                if (!disk.exists(folder.resolve(name))) {
                    disk.replace(
                            folder.resolve(name), SigningKey.generate().pem().getBytes(UTF_8), Disk.PRIVATE_FILE);
                }
            }
            Json json = Json.format(1).put("root", key(ROOT).publicKey());
            disk.replace(folder.resolve(PUBLIC), (json + "\n").getBytes(UTF_8), Disk.PRIVATE_FILE);
        }
        return true;
    }

    /** The root's public key, which install scripts pin. */
    String anchor() throws IOException {
        byte[] bytes = disk.read(folder.resolve(PUBLIC))
                .orElseThrow(() -> new Refusal("there are no keys in " + folder
                        + ". Set KEELSON_KEYS to where they are or, for a new product, run: keelson keys create"));
        try {
            String root = Json.parse(bytes).requireFormat(1).text("root");
            if (!root.matches("[A-Za-z0-9+/]{43}=")) {
                throw new MalformedException("\"root\" is not a public key");
            }
            return root;
        } catch (MalformedException e) {
            throw unreadable(PUBLIC, e);
        }
    }

    SigningKey signing() throws IOException {
        return key(SIGNING);
    }

    SigningKey root() throws IOException {
        if (!disk.exists(folder.resolve(ROOT))) {
            throw new Refusal("a new site needs the root key once. Put " + ROOT + " back in " + folder
                    + ", or name the existing site with --site.");
        }
        return key(ROOT);
    }

    private SigningKey key(String name) throws IOException {
        byte[] pem = disk.read(folder.resolve(name))
                .orElseThrow(() -> new Refusal(folder.resolve(name) + " is missing. Restore it from your backup."));
        try {
            return SigningKey.parse(new String(pem, UTF_8));
        } catch (IOException e) {
            throw unreadable(name, e);
        }
    }

    private Refusal unreadable(String name, IOException cause) {
        return new Refusal(
                folder.resolve(name) + " cannot be read (" + Refusal.reason(cause) + "). Restore it from your backup.");
    }
}
