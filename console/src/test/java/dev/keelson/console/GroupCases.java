package dev.keelson.console;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.keelson.console.fleet.Filter;
import dev.keelson.console.page.Advice;
import dev.keelson.console.rollout.ChannelFollower.Outlook;
import dev.keelson.console.rollout.Plan;
import dev.keelson.console.rollout.Policy;
import dev.keelson.console.rollout.Rollout.State;
import dev.keelson.release.Channel;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Groups in order, following a channel, and the way back from a withdrawn release. */
abstract class GroupCases extends LiveFleetCases {
    private static final Policy QUICK = new Policy(1, 500, 0, 0, 0);

    private List<FakeMachine> canary;
    private List<FakeMachine> prod;

    GroupCases(Store store) {
        super(store);
    }

    @BeforeEach
    void enrolTwoGroups() {
        prod = add(6, "a-prod");
        canary = add(2, "canary");
        run(100);
    }

    @Test
    void aRolloutGoesThroughItsGroupsInOrderAndToNoOther() {
        List<FakeMachine> others = add(2, "lab");
        start("2.0.0", new Policy(5, 500, 0, 0, 0), "canary", "a-prod");
        List<FakeMachine> first = nextWave();
        assertThat(first).containsExactlyElementsOf(canary);
        assertThatThrownBy(() -> start("2.1.0", QUICK)).hasMessageStartingWith("Rollout 1 has not ended");
        assertThatThrownBy(() -> start("2.1.0", QUICK, "lab", "canary"))
                .hasMessageStartingWith("Rollout 1 has not ended");
        start("2.1.0", QUICK, "lab");
        first.forEach(FakeMachine::succeed);
        finish();
        assertIs(1, State.DONE, "Upgraded 8 machines.");
        assertThat(others).allMatch(machine -> machine.version.equals("2.1.0") && machine.ran.size() == 1);
    }

    @Test
    void aGroupOfWhichNoMachineCouldBeAskedHoldsTheNextUntilAnOperatorResumes() {
        canary.getFirst().alive = false;
        canary.getLast().pinned = Optional.of(true);
        run(100);
        start("2.0.0", QUICK, "canary", "a-prod");
        assertThat(run(30)).isEmpty();
        assertIs(1, State.HALTED, "Halted: no machine of the group canary is known to have tried the version.");
        resume(1);
        finish();
        assertIs(1, State.DONE, "Upgraded 6 of 8 machines; 1 was pinned and 1 was passed over.");
    }

    @Test
    void aGroupsNameIsTheSameInAnotherCase() {
        roster.move(prod.getFirst().id, " Canary", "ops");
        roster.move(prod.getLast().id, "EU-West", "ops");
        assertThat(roster.groups()).containsExactly("EU-West", "a-prod", "canary");
        assertThat(machines.search(Filter.ALL.inGroup("canary"), 1).total()).isEqualTo(3);
        assertThatThrownBy(() -> roster.existingGroup("canery")).hasMessage("There is no group called \"canery\".");
    }

    @Test
    void groupsThatFollowAChannelTakeItsVersionSmallestFirstAndSoDoesAMachineThatJoinsLate() {
        follow("a-prod", "canary");
        prod.getFirst().pinned = Optional.of(true);
        assertThat(run(30)).isEmpty();
        site.point("stable", "2.0.0");
        finish();
        assertThat(rollouts.get(1).groups()).containsExactly("canary", "a-prod");
        assertIs(1, State.DONE, "Upgraded 7 machines.");

        FakeMachine late = add(1, "a-prod").getFirst();
        FakeMachine elsewhere = add(1, "lab").getFirst();
        prod.getFirst().pinned = Optional.of(false);
        run(10).forEach(FakeMachine::succeed);
        finish();
        finish();
        assertThat(List.of(late.version, prod.getFirst().version, elsewhere.version))
                .containsExactly("2.0.0", "2.0.0", "1.0.0");
        assertThat(late.ran.getFirst().approver()).isEqualTo("(following stable)");
    }

    @Test
    void aVersionThatHaltedIsNotStartedAgainUnaskedAndTheNextOneIs() {
        follow("a-prod", "canary");
        site.point("stable", "2.0.0");
        nextWave().getFirst().fail();
        run(10);
        assertThat(outlook("a-prod")).isInstanceOf(Outlook.Behind.class);
        steering.cancel(1, site.shelf(), "ops");
        add(1, "canary");
        assertThat(run(60)).isEmpty();
        assertThat(outlook("a-prod")).isEqualTo(new Outlook.Shunned(rollouts.get(1)));

        site.point("stable", "2.1.0");
        nextWave().getFirst().fail();
        run(10);
        site.point("stable", "3.0.0-rc.1");
        finish();
        assertIs(2, State.CANCELLED, "Cancelled by (following stable), to start another.");
        assertIs(3, State.DONE, "Upgraded 9 machines.");
    }

    @Test
    void rollingAHaltedVersionOutByHandLetsOnlyThoseGroupsFollowItAgain() {
        follow("a-prod", "canary");
        site.point("stable", "2.0.0");
        nextWave().getFirst().fail();
        run(10);
        steering.cancel(1, site.shelf(), "ops");
        start("2.0.0", QUICK, "canary");
        finish();
        FakeMachine late = add(1, "canary").getFirst();
        assertThat(run(30)).containsExactly(late);
        assertThat(outlook("a-prod")).isEqualTo(new Outlook.Shunned(rollouts.get(1)));
    }

    @Test
    void followingAsksNoMachineTwiceForAVersionAndTakesNothingFromAnExpiredChannel() {
        subscriptions.follow("a-prod", "stable", new Policy(6, 6, 50, 50, 0), site.shelf(), "ops");
        site.point("stable", "2.0.0");
        nextWave();
        prod.getFirst().fail();
        prod.subList(1, 6).forEach(FakeMachine::succeed);
        finish();
        prod.getLast().version = "1.0.0";
        assertThat(run(60))
                .as("one has failed, and the owner of another has rolled it back")
                .isEmpty();

        site.point(new Channel("stable", 2, version("2.1.0"), Optional.of(now)));
        assertThat(run(30)).isEmpty();
        assertThat(outlook("a-prod")).isEqualTo(new Outlook.Blocked("The channel stable has expired."));
    }

    @Test
    void theOnlyDowngradeIsFromAWithdrawnVersionToThatOfTheMachinesChannel() {
        FakeMachine machine = prod.getFirst();
        machine.version = "2.1.0";
        site.point("beta", "2.0.0");
        run(10);
        assertThatThrownBy(() -> ask(machine.id, "1.0.0")).hasMessage("It has 2.1.0 already.");
        site.withdraw("2.1.0");
        assertThatThrownBy(() -> ask(machine.id, "0.9")).hasMessage("It has 2.1.0 already.");
        machine.channel = Optional.of("beta");
        run(10);
        assertThatThrownBy(() -> ask(machine.id, "1.0.0")).hasMessage("It has 2.1.0 already.");
        assertThat(ask(machine.id, "2.0.0").goesBack()).isTrue();
    }

    @Test
    void aWithdrawalHaltsItsRolloutAndItsMachinesCanBeMovedBackEvenThoseThatItStopped() {
        start("2.0.0", new Policy(4, 4, 100, 100, 0));
        List<FakeMachine> hit = nextWave();
        hit.forEach(FakeMachine::succeed);
        hit.getFirst().running = false;
        site.withdraw("2.0.0");
        assertThat(run(30)).isEmpty();
        assertIs(1, State.HALTED, "Halted: the publisher has withdrawn 2.0.0.");
        assertThatThrownBy(() -> resume(1)).hasMessageContaining("has been withdrawn");

        assertThat(advice().refugesFrom(version("2.0.0"))).containsExactly(version("1.0.0"));
        add(1, "a-prod").getFirst().version = "0.9";
        run(10);
        steering.start(
                new Plan(site.shelf().offer("1.0.0"), List.of(), Optional.of(version("2.0.0"))),
                QUICK,
                site.shelf(),
                "ops");
        finish();
        assertThat(rollouts.get(1).state()).isEqualTo(State.CANCELLED);
        assertIs(2, State.DONE, "Moved 4 machines, of which 1 was stopped.");
        assertThat(hit).allMatch(machine -> machine.version.equals("1.0.0"));
    }

    @Test
    void aGroupThatFollowsGoesBackByItselfWhenItsVersionIsWithdrawn() {
        follow("canary");
        site.point("stable", "2.0.0");
        finish();
        site.withdraw("2.0.0");
        site.point("stable", "1.0.0");
        finish();
        assertIs(2, State.DONE, "Moved 2 machines.");
    }

    @Test
    void nothingPutsForwardAPrereleaseOrWhatHasHaltedOrFailedOrHasNoBuild() {
        assertThat(advice().next()).as("the channel offers nothing newer").isEmpty();
        site.point("stable", "3.0.0-rc.1");
        assertThat(advice().next()).contains(version("2.1.0"));
        start("2.1.0", QUICK);
        FakeMachine failed = nextWave().getFirst();
        failed.fail();
        run(10);
        assertThat(advice().next()).contains(version("2.0.0"));
        ask(failed.id, "2.0.0");
        nextWave().getFirst().fail();
        assertThat(advice().next()).isEmpty();
        assertThat(advice().choicesFor(failed.status()))
                .extracting(Advice.Choice::caution)
                .containsExactly("is a prerelease", "has halted a rollout", "has failed before");
        failed.platform = "darwin-arm64";
        assertThat(advice().choicesFor(failed.status())).hasSize(3).noneMatch(Advice.Choice::possible);
    }

    @Test
    void norAReleaseThatHasKilledItsMachinesSinceItsRolloutEnded() {
        site.point("stable", "2.0.0");
        start("2.0.0", QUICK, "canary");
        finish();
        assertThat(advice().next()).contains(version("2.0.0"));
        canary.forEach(machine -> machine.running = false);
        run(10);
        assertThat(advice().next()).isEmpty();
    }

    private Advice advice() {
        return new Advice(site.shelf(), rollouts.halted(), requests.failedVersions(""), machines.census());
    }

    private void follow(String... groups) {
        List.of(groups).forEach(group -> subscriptions.follow(group, "stable", QUICK, site.shelf(), "ops"));
    }

    private Outlook outlook(String group) {
        return follower.outlook(subscriptions.of(group).orElseThrow(), site.shelf());
    }
}
