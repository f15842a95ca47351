package dev.keelson.console.store;

/**
 * The console will not do what was asked. Throwing a refusal undoes the transaction, and its message is shown to
 * whoever asked.
 */
public final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public enum Kind {
        INVALID,
        FORBIDDEN,
        UNKNOWN,
        CONFLICT,
        BUSY
    }

    private final Kind kind;
    private final String field;

    private Refusal(Kind kind, String field, String sentence) {
        super(sentence);
        this.kind = kind;
        this.field = field;
    }

    public static Refusal invalid(String sentence) {
        return invalid("", sentence);
    }

    public static Refusal invalid(String field, String sentence) {
        return new Refusal(Kind.INVALID, field, sentence);
    }

    public static Refusal forbidden(String sentence) {
        return new Refusal(Kind.FORBIDDEN, "", sentence);
    }

    public static Refusal unknown(String what) {
        return new Refusal(Kind.UNKNOWN, "", "There is no such " + what + ".");
    }

    public static Refusal conflict(String sentence) {
        return new Refusal(Kind.CONFLICT, "", sentence);
    }

    public static Refusal busy(String sentence) {
        return new Refusal(Kind.BUSY, "", sentence);
    }

    public Kind kind() {
        return kind;
    }

    /** The name of the form's field that is at fault, or empty. */
    public String field() {
        return field;
    }

    public String sentence() {
        return String.valueOf(getMessage());
    }
}
