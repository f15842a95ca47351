package dev.keelson.console.rollout;

import dev.keelson.console.store.Refusal;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToLongFunction;

/**
 * How fast a rollout goes, and when it halts.
 *
 * @param failurePercent it halts when more than this share of one wave fails
 * @param silencePercent it halts when more than this share of the machines that were asked is unwell
 * @param soakSeconds how long after a wave its machines must still be heard from, before the next begins
 */
public record Policy(long firstWave, long largestWave, long failurePercent, long silencePercent, long soakSeconds) {
    public static final Policy USUAL = new Policy(1, 500, 10, 5, 60);

    /** Those of a table that stores a policy, and the terms of {@link #settings} that give their values. */
    static final String COLUMNS = "first_wave, largest_wave, failure_percent, silence_percent, soak_seconds";

    static final String VALUES = ":firstWave, :largestWave, :failurePercent, :silencePercent, :soakSeconds";

    public Policy {
        require("firstWave", firstWave, 1, 10_000, "The first wave is %d to %d machines.");
        require("largestWave", largestWave, firstWave, 10_000, "The largest wave is %d to %d machines.");
        require("failurePercent", failurePercent, 0, 100, "The share of failures is %d to %d percent.");
        require("silencePercent", silencePercent, 0, 100, "The share of silent machines is %d to %d percent.");
        require("soakSeconds", soakSeconds, 0, 604_800, "The time between waves is %d to %d seconds.");
    }

    /** Builds a policy by looking up each name in {@link #settings}. */
    public static Policy of(ToLongFunction<String> setting) {
        return new Policy(
                setting.applyAsLong("firstWave"),
                setting.applyAsLong("largestWave"),
                setting.applyAsLong("failurePercent"),
                setting.applyAsLong("silencePercent"),
                setting.applyAsLong("soakSeconds"));
    }

    /** The settings, under the names that the form and the API use. */
    public Map<String, Long> settings() {
        return new TreeMap<>(Map.of(
                "firstWave",
                firstWave,
                "largestWave",
                largestWave,
                "failurePercent",
                failurePercent,
                "silencePercent",
                silencePercent,
                "soakSeconds",
                soakSeconds));
    }

    /** The size of the next wave: twice the number of machines that have survived the upgrade, within the limits. */
    long waveAfter(int survivors) {
        return Math.clamp(2L * survivors, firstWave, largestWave);
    }

    static Policy read(ResultSet row) throws SQLException {
        return new Policy(
                row.getInt("first_wave"),
                row.getInt("largest_wave"),
                row.getInt("failure_percent"),
                row.getInt("silence_percent"),
                row.getInt("soak_seconds"));
    }

    private static void require(String name, long value, long least, long most, String rule) {
        if (value < least || value > most) {
            throw Refusal.invalid(name, rule.formatted(least, most));
        }
    }
}
