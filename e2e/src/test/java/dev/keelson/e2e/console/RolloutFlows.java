package dev.keelson.e2e.console;

import static dev.keelson.e2e.console.BusyBox.BAD;
import static dev.keelson.e2e.console.BusyBox.GOOD;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;

/**
 * An operator rolls releases out. The group canary has the real machines that upgrade. The group web has a pinned one,
 * a simulated one with no build, and three simulated ones that upgrade.
 */
record RolloutFlows(Operator operator, BusyBox product, List<BusyBox.Host> canaries, Simulation simulation) {
    void aGoodReleaseGoesThroughTheGroupsInOrder(BusyBox.Host pinned) throws IOException {
        operator.follow("Fleet");
        operator.seesRow(pinned.name(), "Pinned");
        for (BusyBox.Host canary : canaries) {
            operator.seesRow(canary.name(), "Running");
        }
        operator.follow("Roll out " + GOOD);
        operator.follow("First canary");
        operator.follow("Then web");
        operator.sees("1 machine will not be asked while pinned.");
        operator.sees("1 machine cannot take it: it has no build for darwin-arm64.");
        operator.follow("5 machines");
        assertThat(operator.page.locator("#machines tr").count()).isEqualTo(5);
        operator.looksAt("plan");
        start(0);

        // The simulated machines hold their results back, so the rollout cannot end before it is paused.
        operator.sees("Waiting for a result from web-");
        for (BusyBox.Host canary : canaries) {
            canary.assertServes(GOOD);
        }
        operator.looksAt("rollout-waiting");
        operator.press("Pause");
        operator.sees("Paused by " + AccessFlows.ADMIN);
        simulation.letThemReport();
        operator.press("Resume");
        operator.sees("Upgraded 5 of 7 machines; 1 was pinned and 1 had no build.");
        operator.sees(operator.page.locator("h1 .good"), "Done");
        operator.seesRow(pinned.name(), "Pinned");
        operator.looksAt("rollout-done");
    }

    void machinesThatStopAfterUpgradingHaltTheRolloutAndComeFirst() throws IOException {
        operator.follow("Releases");
        operator.follow("Roll out " + BAD);
        operator.follow("First canary");
        operator.follow("Then web");
        // The halt cuts this time short, and no second wave can get in before it.
        start(3600);
        for (BusyBox.Host canary : canaries) {
            operator.seesRow(canary.name(), "It is running " + BAD);
        }
        for (BusyBox.Host canary : canaries) {
            canary.killService();
        }

        operator.sees("Halted: 2 of 2 that were asked fell silent, stopped or went back");
        operator.sees(operator.rows().nth(0), "It has " + BAD + ", and is not running.");
        operator.sees(operator.rows().nth(1), "It has " + BAD + ", and is not running.");
        operator.sees("What to do next");
        operator.looksAt("rollout-halted");
    }

    void resumeWarnsAndCancelAsksFirst() {
        operator.follow("Resume…");
        operator.sees("Of its machines, 2 were stopped. If the release did that, it will do the same to others.");
        operator.looksAt("resume");
        operator.follow("Go back");
        operator.follow("Cancel…");
        operator.sees("Cancel the rollout of " + BAD + "?");
        operator.follow("Go back");
        operator.sees(operator.page.locator("h1"), "Halted");
    }

    void nothingPutsAHaltedReleaseOrAPrereleaseForward() {
        operator.search("web-1");
        operator.follow("web-1");
        assertThat(operator.field("The version to go to").inputValue()).isEmpty();
        operator.looksAt("machine");
        operator.follow("Releases");
        operator.seesRow(BusyBox.PRERELEASE, "Prerelease");
        operator.looksAt("releases");
        operator.follow("Halted in rollout 2");
    }

    void thePagesYankCommandOpensTheWayBack() throws IOException {
        product.publisher().shell().run(operator.copy()).exits(0);
        operator.sees("The publisher has withdrawn " + BAD);
        operator.looksAt("rollout-withdrawn");
        operator.follow("Move to " + GOOD);
        operator.sees("This is a downgrade");
        operator.looksAt("plan-back");
        start(0);

        // With no service manager, a service that has crashed stays stopped until its owner starts it.
        for (BusyBox.Host canary : canaries) {
            operator.seesRow(canary.name(), "It has " + GOOD + ", and is not running.");
        }
        operator.sees("Ended, with trouble");
        operator.sees("A service that was already stopped stays so");
        assertThat(operator.page.innerText("main")).doesNotContain("keelson yank");
        operator.looksAt("rollout-back");
        for (BusyBox.Host canary : canaries) {
            canary.serve();
            canary.assertServes(GOOD);
        }
        operator.sees("2 of 2 machines moved and running");
        operator.sees("Nothing is wrong with its machines now.");
        operator.looksAt("rollout-back-running");
        operator.follow("Releases");
        operator.sees("No machine is on it.");
        operator.looksAt("releases-withdrawn");
    }

    void aGroupThatFollowsAChannelUpgradesALateJoiner(BusyBox.Host late, String join) throws IOException {
        operator.follow("Groups");
        operator.follow("Choose a channel for web");
        operator.choose("Channel", "stable");
        operator.type("Seconds between waves", "0");
        operator.looksAt("follow");
        operator.press("Save");
        operator.seesRow("web", "It offers " + GOOD + ", and no machine is waiting to be asked.");
        operator.looksAt("groups");

        late.run(join);
        operator.follow("Rollouts");
        operator.seesRow("(following stable)", "Upgraded 1 machine.");
        late.assertServes(GOOD);
        operator.looksAt("rollouts");
    }

    private void start(int soakSeconds) {
        operator.type("Machines in the first wave", "2");
        operator.type("Seconds between waves", String.valueOf(soakSeconds));
        operator.press("Start the rollout");
    }
}
