package dev.keelson.daemon;

/** A hash of the code that a restart would load. Hashes have no order, so two can only match or not. */
public record BuildId(String value) {
    public static final BuildId UNKNOWN = new BuildId("");

    public boolean isKnown() {
        return !value.isEmpty();
    }

    /** Two unknown builds do not match. */
    public boolean matches(BuildId other) {
        return isKnown() && equals(other);
    }

    @Override
    public String toString() {
        return isKnown() ? value : "unknown";
    }
}
