package dev.keelson.release;

import dev.keelson.json.Json;
import dev.keelson.json.MalformedException;
import java.util.regex.Pattern;

/** An immutable file of the site, named by its digest. */
public record Blob(String sha256, long size, String extension) {
    private static final Pattern EXTENSION = Pattern.compile("[a-z0-9.]{0,31}[a-z0-9]");

    public String file() {
        return sha256 + "." + extension;
    }

    public static Blob from(Json json) throws MalformedException {
        Blob blob = new Blob(json.text("sha256"), json.number("size"), json.text("extension"));
        if (!Sha256.isDigest(blob.sha256)
                || blob.size < 0
                || !EXTENSION.matcher(blob.extension).matches()) {
            throw new MalformedException("a blob in it has an impossible name or size");
        }
        return blob;
    }

    public Json toJson() {
        return new Json().put("sha256", sha256).put("size", size).put("extension", extension);
    }
}
