package dev.keelson.console.rollout;

import dev.keelson.console.fleet.Fit;
import dev.keelson.console.fleet.Machine;
import dev.keelson.console.fleet.Status;
import dev.keelson.console.site.Offer;
import dev.keelson.console.store.Refusal;
import dev.keelson.release.Version;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * What a rollout is to do.
 *
 * @param groups in the order in which they go; none for the whole fleet at once
 * @param from when present, it takes in only the machines on this version
 */
public record Plan(Offer offer, List<String> groups, Optional<Version> from) {
    public Plan {
        if (Set.copyOf(groups).size() < groups.size()) {
            throw Refusal.invalid("A rollout goes through each group once.");
        }
    }

    public boolean covers(String group, Status status) {
        return (groups.isEmpty() || groups.contains(group))
                && from.map(status.version()::equals).orElse(true);
    }

    public Fit fit(Machine machine) {
        return Fit.of(machine.status(), offer);
    }

    /** The place of a group among those that go in order. */
    int stage(String group) {
        return Math.max(0, groups.indexOf(group));
    }
}
