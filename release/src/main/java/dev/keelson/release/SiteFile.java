package dev.keelson.release;

/** A file to be put on the site. */
public final class SiteFile {
    private final String name;
    private final byte[] bytes;

    public SiteFile(String name, byte[] bytes) {
        this.name = name;
        this.bytes = bytes.clone();
    }

    public String name() {
        return name;
    }

    public byte[] bytes() {
        return bytes.clone();
    }
}
