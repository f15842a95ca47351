package dev.keelson.bench;

import java.io.IOException;
import java.util.Arrays;
import java.util.Locale;

/** Takes medians, and prints each beside its reference and its target. */
final class Table {
    interface Trial {
        double run() throws IOException;
    }

    private Table() {}

    /** The median of each trial. They take turns, after one round that is not counted. */
    static double[] medians(int rounds, Trial... trials) throws IOException {
        double[][] samples = new double[trials.length][rounds];
        for (int round = -1; round < rounds; round++) {
            for (int i = 0; i < trials.length; i++) {
                samples[i][Math.max(0, round)] = trials[i].run();
            }
        }
        return Arrays.stream(samples).mapToDouble(Table::median).toArray();
    }

    static double median(double[] samples) {
        return Arrays.stream(samples).sorted().toArray()[samples.length / 2];
    }

    static double percentile(double[] samples, int percent) {
        return Arrays.stream(samples).sorted().toArray()[Math.ceilDiv(samples.length * percent, 100) - 1];
    }

    static void ratio(String measure, double value, double reference, String unit, double most) {
        double ratio = value / reference;
        print(
                measure,
                "%.1f against %.1f %s: %.2fx".formatted(value, reference, unit, ratio),
                most + "x",
                ratio <= most);
    }

    static void limit(String measure, double value, String unit, double most) {
        print(measure, "%.1f %s".formatted(value, unit), "%.0f %s".formatted(most, unit), value <= most);
    }

    static void beside(String measure, double value, double reference, String unit) {
        System.out.printf(
                Locale.ROOT, "%-44s %.1f against %.1f %s: %.2fx%n", measure, value, reference, unit, value / reference);
    }

    /** The median and the 99th percentile of times in milliseconds, against one target. */
    static void spread(String measure, double[] samples, double most) {
        limit(measure + ", median", median(samples), "ms", most);
        limit(measure + ", 99th percentile", percentile(samples, 99), "ms", most);
    }

    /** A figure that has no target. */
    static void note(String measure, String found) {
        System.out.printf("%-44s %s%n", measure, found);
    }

    private static void print(String measure, String found, String target, boolean holds) {
        System.out.printf("%-44s %-38s at most %-8s %s%n", measure, found, target, holds ? "holds" : "MISSED");
    }
}
