package dev.keelson.console.fleet;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.summingInt;

import dev.keelson.console.site.Offer;
import dev.keelson.release.Version;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Machines, counted by all that a page may count them by. */
public record Census(List<Cohort> cohorts) {
    /** Machines that differ only in their names and histories. */
    public record Cohort(String group, Status status, Machine.Condition condition, int count) {}

    public Census of(Filter filter) {
        return where(filter::takes);
    }

    public Census where(Predicate<Cohort> counted) {
        return new Census(cohorts.stream().filter(counted).toList());
    }

    public Census that(Fit fit, Offer offer) {
        return where(cohort -> Fit.of(cohort.status, offer) == fit);
    }

    public int total() {
        return cohorts.stream().mapToInt(Cohort::count).sum();
    }

    public int in(Machine.Condition condition) {
        return where(cohort -> cohort.condition == condition).total();
    }

    public int on(Version version) {
        return where(cohort -> cohort.status.version().equals(version)).total();
    }

    /** How many machines have each version, the commonest first. Two spellings of a version are one version. */
    public List<Map.Entry<Version, Integer>> versions() {
        return cohorts.stream()
                .collect(groupingBy(cohort -> cohort.status.version(), summingInt(Cohort::count)))
                .entrySet()
                .stream()
                .sorted(Map.Entry.<Version, Integer>comparingByValue()
                        .thenComparing(Map.Entry.comparingByKey())
                        .reversed())
                .toList();
    }

    public List<String> groups() {
        return cohorts.stream().map(Cohort::group).distinct().sorted().toList();
    }

    public List<String> platforms() {
        return cohorts.stream()
                .map(cohort -> cohort.status.platform())
                .distinct()
                .sorted()
                .toList();
    }
}
