package dev.keelson.fakedisk;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * Which inode each name refers to: now, and after a power cut. Changes become durable in any order, but for what keeps
 * a rename atomic. Changes to one name stay in order, a directory is emptied before it goes, and nothing moves into a
 * directory that is not there.
 */
final class Names {
    /** A name in the directory with that inode number. */
    record Name(int directory, String text) {}

    /** A creation has no {@code from}, and a deletion no {@code to}. A rename needs the names that lead to its end. */
    private record Change(
            int inode, @Nullable Name from, @Nullable Name to, List<Name> needs) {
        boolean isIn(int directory) {
            return (from != null && from.directory() == directory) || (to != null && to.directory() == directory);
        }
    }

    // The inner maps are never changed once they are here, so copies share them.
    private final Map<Integer, Map<String, Integer>> current;
    private final Map<Integer, Map<String, Integer>> durable;
    private final List<Change> pending;

    Names() {
        current = new HashMap<>();
        durable = new HashMap<>();
        pending = new ArrayList<>();
    }

    Names(Names other) {
        current = new HashMap<>(other.current);
        durable = new HashMap<>(other.durable);
        pending = new ArrayList<>(other.pending);
    }

    Map<String, Integer> in(int directory) {
        return current.getOrDefault(directory, Map.of());
    }

    void change(int inode, @Nullable Name from, @Nullable Name to, List<Name> needs) {
        Change change = new Change(inode, from, to, needs);
        apply(change, current);
        pending.add(change);
    }

    void sync(int directory) {
        persist(change -> change.isIn(directory));
    }

    void cutPower(RandomGenerator random) {
        // Losing everything and losing nothing matter most, and a fair coin for each change would seldom give them.
        int keptOfFour = random.nextInt(5);
        persist(_ -> random.nextInt(4) < keptOfFour);
        pending.clear();
        current.clear();
        current.putAll(durable);
    }

    private void persist(Predicate<Change> chosen) {
        Set<Name> needed = new HashSet<>();
        Set<Integer> deleted = new HashSet<>();
        List<Change> kept = new ArrayList<>();
        for (int i = pending.size() - 1; i >= 0; i--) {
            Change change = pending.get(i);
            Name from = change.from();
            Name to = change.to();
            if (chosen.test(change)
                    || (from != null && (needed.contains(from) || deleted.contains(from.directory())))
                    || (to != null && needed.contains(to))) {
                kept.add(pending.remove(i));
                needed.addAll(change.needs());
                if (from != null) {
                    needed.add(from);
                }
                if (to != null) {
                    needed.add(to);
                } else {
                    deleted.add(change.inode());
                }
            }
        }
        kept.reversed().forEach(change -> apply(change, durable));
    }

    private static void apply(Change change, Map<Integer, Map<String, Integer>> directories) {
        if (change.from() instanceof Name(int directory, String text)) {
            unshare(directory, directories).remove(text);
        }
        if (change.to() instanceof Name(int directory, String text)) {
            unshare(directory, directories).put(text, change.inode());
        }
    }

    private static Map<String, Integer> unshare(int directory, Map<Integer, Map<String, Integer>> directories) {
        Map<String, Integer> entries = new HashMap<>(directories.getOrDefault(directory, Map.of()));
        directories.put(directory, entries);
        return entries;
    }
}
