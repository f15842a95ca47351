package dev.keelson.installer;

import dev.keelson.fakedisk.Fault;
import java.io.IOException;
import java.util.List;
import java.util.Random;

/** Plays a scenario once for each way that each of its effects can go wrong, and strikes the recovery too. */
final class Simulation {
    private static final List<Fault.Kind> FAULTS = List.of(Fault.Kind.values());
    private static final List<Strike.Aftermath> AFTERMATHS = List.of(Strike.Aftermath.values());
    private static final List<Strike.Aftermath> POWER_CUTS =
            List.of(Strike.Aftermath.POWER_CUT, Strike.Aftermath.REBOOT);

    private final Random random;

    private int played;

    Simulation(long seed) {
        this.random = new Random(seed);
    }

    int played() {
        return played;
    }

    /** The last index is past the end, so that a run which has reported meets a power cut too. */
    void sweep(Scenario scenario) throws IOException {
        Schedule start = new Schedule(scenario);
        int effects = new Schedule(start).converge();
        for (int at = 0; at <= effects; at++) {
            for (Fault.Kind fault : FAULTS) {
                Strike strike = strike(fault, at, AFTERMATHS);
                if (strike.kills()) {
                    play(start, strike(fault, at, List.of(Strike.Aftermath.NOTHING)), 1);
                    play(start, strike(fault, at, POWER_CUTS), 1);
                } else {
                    play(start, strike, 0);
                }
            }
        }
    }

    /** Each further strike falls on one of the effects that the recovery was seen to perform. */
    private void play(Schedule before, Strike strike, int further) {
        played++;
        Schedule struck = new Schedule(before).strike(strike);
        int recovery = new Schedule(struck).converge();
        if (further > 0) {
            play(struck, strike(oneOf(FAULTS), random.nextInt(recovery + 1), AFTERMATHS), further - 1);
        }
    }

    private Strike strike(Fault.Kind fault, int at, List<Strike.Aftermath> aftermaths) {
        return new Strike(fault, at, oneOf(aftermaths), random.nextInt(1_000_000));
    }

    private <T> T oneOf(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
