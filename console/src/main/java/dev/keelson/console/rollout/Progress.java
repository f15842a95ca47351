package dev.keelson.console.rollout;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import dev.keelson.console.fleet.Standing;
import dev.keelson.console.store.Slice;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;

/** A rollout's machines, counted by all that its pages and its next step go by. */
public record Progress(List<Cell> cells) {
    /**
     * Machines that are alike in all of that.
     *
     * @param excused an operator has resumed in spite of them, so they do not halt the rollout again
     * @param checked they have called in since the latest wave's soak ended, and since the latest resume
     * @param doubtful the consoles have just come back from an outage, and these have had no time to call in
     */
    public record Cell(
            int stage, int wave, Standing standing, boolean excused, boolean checked, boolean doubtful, int count) {}

    public int total() {
        return cells.stream().mapToInt(Cell::count).sum();
    }

    public int in(Standing... standings) {
        return in(Set.of(standings));
    }

    public int in(Set<Standing> standings) {
        return where(cell -> standings.contains(cell.standing)).total();
    }

    public Progress ofWave(int wave) {
        return where(cell -> cell.wave == wave);
    }

    public Progress ofStage(int stage) {
        return where(cell -> cell.stage == stage);
    }

    /** The machines that have gone wrong, and that no operator has yet accepted. */
    public int newlyWrong() {
        return where(cell -> !cell.excused).in(Standing.WRONG);
    }

    /** The standings that any machine has, in the order of concern. */
    public List<Standing> standings() {
        return cells.stream().map(Cell::standing).distinct().sorted().toList();
    }

    Progress where(Predicate<Cell> counted) {
        return new Progress(cells.stream().filter(counted).toList());
    }

    /** The waves of the machines on the first page of its list, which goes by standing and then from the latest wave. */
    public Set<Integer> wavesOnTop() {
        Set<Integer> waves = new HashSet<>();
        int listed = 0;
        for (Cell cell : cells.stream()
                .sorted(Comparator.comparing(Cell::standing).thenComparingInt(it -> -it.wave))
                .toList()) {
            if (listed < Slice.SIZE) {
                waves.add(cell.wave);
                listed += cell.count;
            }
        }
        return waves;
    }

    Set<Integer> waveNumbers() {
        return cells.stream().map(Cell::wave).collect(toSet());
    }

    /** The first stage that has any machine. */
    OptionalInt firstStage() {
        return cells.stream().mapToInt(Cell::stage).min();
    }

    /** The machines of each wave that has gone out, the latest first. */
    SortedMap<Integer, Progress> waves() {
        SortedMap<Integer, Progress> waves = new TreeMap<>(Comparator.reverseOrder());
        cells.stream()
                .filter(cell -> cell.wave > 0)
                .collect(groupingBy(Cell::wave))
                .forEach((wave, its) -> waves.put(wave, new Progress(its)));
        return waves;
    }
}
