package dev.keelson.console.page;

import dev.keelson.console.store.Counts;
import java.time.Duration;
import java.time.Instant;
import java.util.Locale;

/** Formats sizes, shares and times for the templates. */
public final class Display {
    private Display() {}

    public static String megabytes(long bytes) {
        return String.format(Locale.ROOT, "%.1f MB", Math.max(0.1, bytes / 1e6));
    }

    public static String percent(int part, int whole) {
        return String.format(Locale.ROOT, "%.2f%%", 100.0 * part / Math.max(1, whole));
    }

    /** Such as "5 minutes ago". Times are relative because the console does not know the operator's time zone. */
    public static String relative(Instant time, Instant now) {
        Duration gap = Duration.between(time, now).abs();
        if (gap.toMinutes() == 0) {
            return time.isAfter(now.plusSeconds(5)) ? "in " + Counts.of(gap.toSeconds(), "second") : "just now";
        }
        String span = gap.toDays() > 1
                ? Counts.of(gap.toDays(), "day")
                : gap.toHours() > 1 ? Counts.of(gap.toHours(), "hour") : Counts.of(gap.toMinutes(), "minute");
        return time.isAfter(now) ? "in " + span : span + " ago";
    }

    /** Someone's words at the end of a sentence, which gets no second full stop. */
    public static String quoted(String words) {
        return "“" + words + (words.matches("(?s).*[.!?。]") ? "”" : "”.");
    }
}
