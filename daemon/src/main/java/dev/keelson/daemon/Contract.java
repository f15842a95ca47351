package dev.keelson.daemon;

import java.util.Comparator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The version of an application's routes. Raise the minor for an addition, and the major for a break. */
public record Contract(int major, int minor) implements Comparable<Contract> {
    private static final Pattern FORM = Pattern.compile("([0-9]{1,9})\\.([0-9]{1,9})");
    private static final Comparator<Contract> ORDER =
            Comparator.comparingInt(Contract::major).thenComparingInt(Contract::minor);

    public Contract {
        if (major < 0 || minor < 0) {
            throw new IllegalArgumentException("a contract cannot be negative: " + major + "." + minor);
        }
    }

    /** Reads {@code major.minor}, and throws {@link IllegalArgumentException} for anything else. */
    public static Contract parse(String text) {
        Matcher parts = FORM.matcher(text);
        if (!parts.matches()) {
            throw new IllegalArgumentException("\"" + text + "\" is not a contract of the form major.minor");
        }
        return new Contract(Integer.parseInt(parts.group(1)), Integer.parseInt(parts.group(2)));
    }

    /** Whether a daemon with this contract can serve a client that requires the other. */
    public boolean satisfies(Contract required) {
        return major == required.major && minor >= required.minor;
    }

    public boolean isNewerThan(Contract other) {
        return compareTo(other) > 0;
    }

    @Override
    public int compareTo(Contract other) {
        return ORDER.compare(this, other);
    }

    @Override
    public String toString() {
        return major + "." + minor;
    }
}
