package dev.keelson.supervisor;

import dev.keelson.daemon.BuildId;
import dev.keelson.daemon.Contract;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * What an endpoint has done to daemons so far. It keeps one entry for each build, however long the client lives.
 *
 * @param spawned the last daemon that it started itself
 */
record History(Map<Build, Attempts> attempts, Optional<Identity> spawned) {
    static final History NONE = new History(Map.of(), Optional.empty());

    /** The contract tells apart builds that have no id. */
    record Build(Contract contract, BuildId id) {
        static Build of(Identity daemon) {
            return new Build(daemon.contract(), daemon.build());
        }
    }

    record Attempts(Identity instance, int count) {}

    /** How often this instance has been drained or recycled. */
    int attemptsOn(Identity daemon) {
        Attempts made = attempts.get(Build.of(daemon));
        return made != null && made.instance().equals(daemon) ? made.count() : 0;
    }

    /** Whether this is a new instance of a build that we have already ended. */
    boolean cameBack(Identity daemon) {
        return attempts.containsKey(Build.of(daemon)) && attemptsOn(daemon) == 0;
    }

    boolean isOurSpawn(Identity daemon) {
        return spawned.equals(Optional.of(daemon));
    }

    History afterAttemptOn(Identity daemon) {
        Map<Build, Attempts> more = new HashMap<>(attempts);
        more.put(Build.of(daemon), new Attempts(daemon, attemptsOn(daemon) + 1));
        return new History(Map.copyOf(more), spawned);
    }

    History afterSpawning(Identity daemon) {
        return new History(attempts, Optional.of(daemon));
    }
}
