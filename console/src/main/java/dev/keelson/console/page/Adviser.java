package dev.keelson.console.page;

import dev.keelson.console.fleet.Machine;
import dev.keelson.console.fleet.Requests;
import dev.keelson.console.rollout.Rollouts;
import dev.keelson.console.site.Releases;

/** Gathers an {@link Advice} from the site and from what has happened in the fleet. */
public record Adviser(Releases releases, Rollouts rollouts, Requests requests) {
    Advice forFleet() {
        return new Advice(releases.read(), rollouts.halted(), requests.failedVersions(""));
    }

    Advice forMachine(Machine machine) {
        return new Advice(releases.read(), rollouts.halted(), requests.failedVersions(machine.id()));
    }
}
