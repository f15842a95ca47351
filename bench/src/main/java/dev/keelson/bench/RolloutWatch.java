package dev.keelson.bench;

import dev.keelson.json.Json;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.DoubleStream;

/**
 * What an operator saw who drew the fleet's page and the rollout's twice a second, until the rollout was done. Times are in
 * milliseconds, and moments count them from 1970.
 */
record RolloutWatch(List<Round> rounds, long doneAt) {
    static final int WARM_UP = 20;

    private static final long ROUND_MILLIS = 500;

    record Round(long at, double fleetPage, double rolloutPage) {
        DoubleStream pages() {
            return DoubleStream.of(fleetPage, rolloutPage);
        }
    }

    /** Fails if the rollout ends in any other way. */
    static RolloutWatch keep(Operator operator, int inFleet, int inRollout) throws IOException, InterruptedException {
        // The rollout has no page before it begins, so that page is warmed up during the first, small waves.
        for (int i = 0; i < WARM_UP; i++) {
            operator.draw("/rollouts/1", inRollout);
        }
        List<Round> rounds = new ArrayList<>();
        Json rollout;
        do {
            long at = System.currentTimeMillis();
            rounds.add(new Round(at, operator.draw("/", inFleet), operator.draw("/rollouts/1", inRollout)));
            Thread.sleep(Math.max(0, at + ROUND_MILLIS - System.currentTimeMillis()));
            rollout = operator.get("rollouts/1");
        } while (rollout.text("state").equals("running"));
        if (!rollout.text("state").equals("done")) {
            throw new IOException("the rollout did not end as done: " + rollout);
        }
        return new RolloutWatch(rounds, System.currentTimeMillis());
    }

    /** Prints the times of all loads, and again without those made while half of the fleet was finding a console. */
    void print(long killedAt, long recoveredAt) {
        Table.spread("Fleet page", rounds.stream().mapToDouble(Round::fleetPage).toArray(), 200);
        Table.spread(
                "Rollout page", rounds.stream().mapToDouble(Round::rolloutPage).toArray(), 200);
        Table.spread(
                "Both pages, outside the recovery",
                rounds.stream()
                        .filter(round -> round.at + ROUND_MILLIS < killedAt || round.at > recoveredAt)
                        .flatMapToDouble(Round::pages)
                        .toArray(),
                200);
        long quick = rounds.stream()
                .flatMapToDouble(Round::pages)
                .filter(millis -> millis <= 200)
                .count();
        Table.note("Loads of either page within 200 ms", "%,d of %,d".formatted(quick, 2 * rounds.size()));
    }
}
