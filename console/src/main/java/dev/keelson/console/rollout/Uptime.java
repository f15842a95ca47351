package dev.keelson.console.rollout;

import dev.keelson.console.store.Database;
import java.time.Duration;

/** Keeps track of when any console was running, so that an outage of them all is never taken for machines' silence. */
record Uptime(Database database) {
    /** A longer gap between beats means that every console was down, so no machine could be heard in it. */
    private static final Duration LONGEST_GAP = Duration.ofSeconds(15);

    private static final Duration BEAT = Duration.ofSeconds(3);

    void beat() {
        if (database.now() - read("ticked_at") >= BEAT.toMillis()) {
            database.change(handle -> handle.createUpdate("""
                            update fleet set ticked_at = :now,
                                awake_since = case when ticked_at < :now - :gap then :now else awake_since end""")
                    .bind("now", database.now())
                    .bind("gap", LONGEST_GAP.toMillis())
                    .execute());
        }
    }

    /** When the last outage ended. */
    long awakeSince() {
        return read("awake_since");
    }

    private long read(String column) {
        return database.read(handle -> handle.select("select " + column + " from fleet")
                .mapTo(Long.class)
                .one());
    }
}
