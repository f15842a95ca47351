package dev.keelson.bench;

import dev.keelson.json.Json;
import java.io.IOException;
import java.util.stream.DoubleStream;

/**
 * What an operator saw who drew the fleet's page and the rollout's twice a second, until the rollout was done.
 *
 * @param doneAt in milliseconds since 1970
 */
@SuppressWarnings("ArrayRecordComponent") // Table takes arrays, and no two watches are compared.
record RolloutWatch(double[] fleetPages, double[] rolloutPages, long doneAt) {
    static final int WARM_UP = 20;

    private static final long ROUND_MILLIS = 500;

    /** Fails if the rollout ends in any other way. */
    static RolloutWatch keep(Operator operator, int inFleet, int inRollout) throws IOException, InterruptedException {
        // The rollout has no page before it begins, so that page is warmed up during the first, small waves.
        for (int i = 0; i < WARM_UP; i++) {
            operator.draw("/rollouts/1", inRollout);
        }
        DoubleStream.Builder fleetPages = DoubleStream.builder();
        DoubleStream.Builder rolloutPages = DoubleStream.builder();
        Json rollout;
        do {
            long next = System.currentTimeMillis() + ROUND_MILLIS;
            fleetPages.add(operator.draw("/", inFleet));
            rolloutPages.add(operator.draw("/rollouts/1", inRollout));
            Thread.sleep(Math.max(0, next - System.currentTimeMillis()));
            rollout = operator.get("rollouts/1");
        } while (rollout.text("state").equals("running"));
        if (!rollout.text("state").equals("done")) {
            throw new IOException("the rollout did not end as done: " + rollout);
        }
        return new RolloutWatch(
                fleetPages.build().toArray(), rolloutPages.build().toArray(), System.currentTimeMillis());
    }
}
