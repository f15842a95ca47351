package dev.keelson.release;

import dev.keelson.json.MalformedException;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * SemVer, or any other count of dotted numbers. Order and equality are SemVer's precedence with missing numbers as
 * zero, so {@code 25.5}, {@code 25.5.0} and {@code 25.5.0+7} are one version. Each keeps its own spelling.
 */
public final class Version implements Comparable<Version> {
    private static final int MAX_LENGTH = 128;
    private static final String LABELS = "[0-9A-Za-z-]++(?:\\.[0-9A-Za-z-]++)*+";
    private static final String SUFFIXES = "(?:-(" + LABELS + "))?+(?:\\+" + LABELS + ")?+";
    private static final Pattern WHOLE = Pattern.compile("[vV]?((\\d++(?:\\.\\d++)*+)" + SUFFIXES + ")");
    private static final Pattern WORD = Pattern.compile("(?<!\\d\\.?)\\d++(?:\\.\\d++)++" + SUFFIXES + "(?![A-Za-z])");

    private final String text;
    private final List<String> numbers;
    private final List<String> prerelease;

    private Version(String text, String numbers, @Nullable String prerelease) {
        this.text = text;
        this.numbers = parts(numbers);
        this.prerelease = prerelease == null ? List.of() : parts(prerelease);
        while (!this.numbers.isEmpty() && this.numbers.getLast().equals("0")) {
            this.numbers.removeLast();
        }
    }

    /** Reads text that is a version and nothing else. A leading {@code v} is dropped. */
    public static Optional<Version> parse(String text) {
        Matcher match = WHOLE.matcher(text);
        return text.length() <= MAX_LENGTH && match.matches()
                ? Optional.of(new Version(match.group(1), match.group(2), match.group(3)))
                : Optional.empty();
    }

    /** The first version in a program's output. It must have a dot, because a lone number could be anything. */
    public static Optional<Version> firstIn(String output) {
        Matcher match = WORD.matcher(output);
        return match.find() ? parse(match.group()) : Optional.empty();
    }

    public boolean isPrerelease() {
        return !prerelease.isEmpty();
    }

    /** Digits that sort as text in the order of versions, in any collation, for a database that cannot compare those. */
    public String sortKey() {
        StringBuilder key = new StringBuilder();
        numbers.forEach(number -> key.append('2').append(sortKey(number)));
        key.append(isPrerelease() ? '0' : '1');
        prerelease.forEach(label -> key.append(isNumber(label) ? '1' : '2').append(sortKey(label)));
        return key.toString();
    }

    private static String sortKey(String part) {
        if (isNumber(part)) {
            return (100 + part.length()) + part;
        }
        StringBuilder key = new StringBuilder();
        part.chars().forEach(letter -> key.append(100 + letter));
        return key.append("000").toString();
    }

    static Version from(String text) throws MalformedException {
        return parse(text).orElseThrow(() -> new MalformedException("a version in it is not one"));
    }

    private static List<String> parts(String dotted) {
        List<String> parts = new ArrayList<>();
        for (String part : dotted.split("\\.", -1)) {
            parts.add(isNumber(part) ? new BigInteger(part).toString() : part);
        }
        return parts;
    }

    private static boolean isNumber(String part) {
        return part.chars().allMatch(Character::isDigit);
    }

    @Override
    public int compareTo(Version other) {
        int order = compare(numbers, other.numbers);
        if (order == 0) {
            order = Boolean.compare(prerelease.isEmpty(), other.prerelease.isEmpty());
        }
        return order != 0 ? order : compare(prerelease, other.prerelease);
    }

    private static int compare(List<String> left, List<String> right) {
        for (int i = 0; i < Math.min(left.size(), right.size()); i++) {
            int order = compare(left.get(i), right.get(i));
            if (order != 0) {
                return order;
            }
        }
        return Integer.compare(left.size(), right.size());
    }

    private static int compare(String left, String right) {
        if (isNumber(left) != isNumber(right)) {
            return isNumber(left) ? -1 : 1;
        }
        return isNumber(left) && left.length() != right.length()
                ? Integer.compare(left.length(), right.length())
                : left.compareTo(right);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Version version && compareTo(version) == 0;
    }

    @Override
    public int hashCode() {
        return 31 * numbers.hashCode() + prerelease.hashCode();
    }

    /** As it was spelt, without the {@code v}. Safe in a file name. */
    @Override
    public String toString() {
        return text;
    }
}
