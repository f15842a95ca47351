package dev.keelson.installer.voice;

import java.util.List;
import java.util.StringJoiner;

/** Keeps text that came from elsewhere from becoming anything but text. */
public final class Text {
    private static final int LIMIT = 300;

    private Text() {}

    /** One word for a POSIX shell. */
    public static String quoted(String word) {
        boolean plain = !word.isEmpty();
        for (int i = 0; i < word.length(); i++) {
            char c = word.charAt(i);
            plain &= (c < 128 && Character.isLetterOrDigit(c)) || "/._-+:@,".indexOf(c) >= 0;
        }
        return plain ? word : "'" + withinQuotes(word) + "'";
    }

    public static String quoted(List<String> words) {
        StringJoiner line = new StringJoiner(" ");
        for (String word : words) {
            line.add(quoted(word));
        }
        return line.toString();
    }

    /** How text reads between a shell's single quotes. */
    public static String withinQuotes(String text) {
        return text.replace("'", "'\\''");
    }

    /** Short, and with nothing that would break the line or drive the terminal. */
    static String oneLine(Object value) {
        String text = printable(value.toString());
        return text.length() > LIMIT ? text.substring(0, LIMIT) + "..." : text;
    }

    static String printable(String text) {
        StringBuilder line = new StringBuilder(text);
        for (int i = 0; i < line.length(); i++) {
            if (Character.isISOControl(line.charAt(i))) {
                line.setCharAt(i, '?');
            }
        }
        return line.toString();
    }
}
