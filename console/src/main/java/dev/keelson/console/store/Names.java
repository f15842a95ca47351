package dev.keelson.console.store;

import java.text.Normalizer;
import java.util.Collection;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/** What may be a name, in any script, and when two names are the same. */
public final class Names {
    /** Line breaks, controls, and the marks that reorder the text around them. */
    private static final String BREAKING = "\\p{Cc}\\p{Cs}\\p{Zl}\\p{Zp}\\u202a-\\u202e\\u2066-\\u2069";

    private static final Pattern MACHINE = Pattern.compile("[^" + BREAKING + "]{1,100}");

    /** Brackets are kept for names such as "(command line)", which nobody can then take. */
    private static final Pattern SHORT = Pattern.compile("[^\\p{Ps}\\p{Pe}" + BREAKING + "]{1,40}");

    /** Joiners, variation selectors, and the dot that a Turkish capital I leaves in lower case. */
    private static final Pattern UNSEEN =
            Pattern.compile("[\\p{Cf}\\ufe00-\\ufe0f\\x{e0100}-\\x{e01ef}" + BREAKING + "]|(?<=i)\\u0307");

    private Names() {}

    public static String ofMachine(String typed) {
        String name = typed.strip();
        if (!MACHINE.matcher(name).matches() || key(name).isEmpty()) {
            throw Refusal.invalid("name", "A machine's name is one line of at most 100 characters.");
        }
        return name;
    }

    /** The name of an operator, a token or a group, which was typed into this field. */
    public static String checked(String field, String typed) {
        String name = Normalizer.normalize(typed.strip(), Normalizer.Form.NFC);
        if (!SHORT.matcher(name).matches() || key(name).isEmpty()) {
            throw Refusal.invalid(field, "A " + field + " is one line of 1 to 40 characters, with no brackets.");
        }
        return name;
    }

    /** What is left of a name without its case and all that cannot be seen. Names are sought and compared by this. */
    public static String key(String name) {
        String folded = Normalizer.normalize(name, Normalizer.Form.NFKC)
                .toUpperCase(Locale.ROOT)
                .toLowerCase(Locale.ROOT)
                .replace('ς', 'σ');
        return UNSEEN.matcher(folded).replaceAll("").strip();
    }

    /** The one of these names that was meant: the same, or else one that only looks the same. */
    public static Optional<String> among(Collection<String> names, String typed) {
        return names.contains(typed)
                ? Optional.of(typed)
                : names.stream().filter(name -> key(name).equals(key(typed))).findFirst();
    }
}
