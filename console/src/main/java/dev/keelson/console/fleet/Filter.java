package dev.keelson.console.fleet;

import dev.keelson.console.store.Names;
import dev.keelson.release.Version;
import java.util.Map;
import java.util.Optional;

/**
 * Which machines to list or count.
 *
 * @param words part of a name, part of a platform that splits no word, or a whole version or id
 * @param condition when empty, any but removed
 * @param group when empty, any
 * @param pinned whether to take only the pinned ones
 */
public record Filter(
        String words, Optional<Machine.Condition> condition, String group, Optional<Version> version, boolean pinned) {
    public static final Filter ALL = new Filter("", Optional.empty(), "", Optional.empty(), false);

    public Filter saying(String other) {
        return new Filter(other, condition, group, version, pinned);
    }

    public Filter in(Optional<Machine.Condition> other) {
        return new Filter(words, other, group, version, pinned);
    }

    public Filter inGroup(String other) {
        return new Filter(words, condition, other, version, pinned);
    }

    public Filter on(Optional<Version> other) {
        return new Filter(words, condition, group, other, pinned);
    }

    public Filter onlyPinned(boolean other) {
        return new Filter(words, condition, group, version, other);
    }

    /** It leaves out the words, which a census has gone by already. */
    boolean takes(Census.Cohort cohort) {
        return condition.map(cohort.condition()::equals).orElse(cohort.condition() != Machine.Condition.REMOVED)
                && (group.isEmpty() || group.equals(cohort.group()))
                && version.map(cohort.status().version()::equals).orElse(true)
                && (!pinned || cohort.status().isPinned());
    }

    /** A condition on {@code machine m}, which needs {@link #terms}. */
    String sql() {
        return wordsSql()
                + (condition.isPresent()
                        ? " and :condition = " + Machine.Condition.SQL
                        : " and m.token_hash is not null")
                + (group.isEmpty() ? "" : " and m.group_name = :group")
                + (version.isEmpty() ? "" : " and m.version_key = :version")
                + (pinned ? " and m.pinned" : "");
    }

    String wordsSql() {
        return Names.key(words).isEmpty() ? "true" : """
                (m.name_key like '%' || :part || '%' escape '!' or '-' || m.platform like :boundary || :part || '%' escape '!'
                    or :words in (m.id, m.version) or m.version_key = :wordsAsVersion)""";
    }

    Map<String, String> terms() {
        String key = Names.key(words);
        return Map.of(
                "words",
                key,
                // "win" is not in "darwin", and "64" is in "x64".
                "boundary",
                key.matches("[a-z].*") ? "%-" : "%",
                "part",
                key.replaceAll("[!%_]", "!$0"),
                // A lone number is more likely part of a name than the version 1.0.0.
                "wordsAsVersion",
                Version.parse(words.strip())
                        .filter(_ -> key.contains("."))
                        .map(Version::sortKey)
                        .orElse(""),
                "condition",
                condition.map(Enum::name).orElse(""),
                "group",
                group,
                "version",
                version.map(Version::sortKey).orElse(""));
    }
}
