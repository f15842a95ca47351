package dev.keelson.console.page;

import dev.keelson.console.access.Passwords;
import dev.keelson.console.access.Role;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * One input of a {@link Form}.
 *
 * @param choices each value and its label, in order; for a text, what the browser suggests
 */
public record Field(
        Kind kind, String name, String label, String value, String hint, List<Map.Entry<String, String>> choices) {
    public enum Kind {
        HIDDEN,
        /** Not shown. It tells a password manager whose password the form sets. */
        ACCOUNT,
        TEXT,
        NUMBER,
        USERNAME,
        PASSWORD,
        NEW_PASSWORD,
        CHOICE,
        TICK;

        public boolean isPassword() {
            return this == PASSWORD || this == NEW_PASSWORD;
        }

        public boolean isShown() {
            return this != HIDDEN && this != ACCOUNT;
        }

        boolean isKept() {
            return isShown() && !isPassword();
        }

        public String autocomplete() {
            return switch (this) {
                case USERNAME, ACCOUNT -> "username";
                case PASSWORD -> "current-password";
                case NEW_PASSWORD -> "new-password";
                default -> "off";
            };
        }
    }

    static Field of(Kind kind, String name, String label) {
        return new Field(kind, name, label, "", "", List.of());
    }

    static Field hidden(String name, String value) {
        return of(Kind.HIDDEN, name, "").holding(value);
    }

    static Field account(String operator) {
        return of(Kind.ACCOUNT, "name", "").holding(operator);
    }

    static Field newPassword(String name, String label) {
        return of(Kind.NEW_PASSWORD, name, label).hinting("At least " + Passwords.SHORTEST + " characters.");
    }

    static Field role(Role chosen) {
        return of(Kind.CHOICE, "role", "Role")
                .offering(Arrays.stream(Role.values()).map(Role::word).toList())
                .holding(chosen.word())
                .hinting(
                        "A viewer only looks. An operator changes the fleet. An admin also decides on access and the webhook.");
    }

    static Field group(String chosen, List<String> groups) {
        return of(Kind.TEXT, "group", "Group")
                .holding(chosen)
                .offering(groups)
                .hinting("A new name makes a new group.");
    }

    Field holding(String other) {
        return new Field(kind, name, label, other, hint, choices);
    }

    Field hinting(String other) {
        return new Field(kind, name, label, value, other, choices);
    }

    Field offering(List<String> values) {
        return new Field(
                kind,
                name,
                label,
                value,
                hint,
                values.stream().map(each -> Map.entry(each, each)).toList());
    }

    Field offering(String choice, String words) {
        return new Field(
                kind,
                name,
                label,
                value,
                hint,
                Stream.concat(choices.stream(), Stream.of(Map.entry(choice, words)))
                        .toList());
    }
}
