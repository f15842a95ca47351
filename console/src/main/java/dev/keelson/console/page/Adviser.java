package dev.keelson.console.page;

import dev.keelson.console.fleet.Census;
import dev.keelson.console.fleet.Machine;
import dev.keelson.console.fleet.Machines;
import dev.keelson.console.fleet.Requests;
import dev.keelson.console.rollout.Rollouts;
import dev.keelson.console.site.Releases;

/** Gathers an {@link Advice} from the site and from what has happened in the fleet. */
public record Adviser(Releases releases, Machines machines, Rollouts rollouts, Requests requests) {
    Advice forFleet() {
        return forFleet(machines.census());
    }

    /** For a caller that has counted the enrolled machines already. */
    Advice forFleet(Census census) {
        return new Advice(releases.read(), rollouts.halted(), requests.failedVersions(""), census);
    }

    Advice forMachine(Machine machine) {
        return new Advice(releases.read(), rollouts.halted(), requests.failedVersions(machine.id()), machines.census());
    }
}
