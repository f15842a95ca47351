package dev.keelson.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keelson.console.fleet.Census;
import dev.keelson.console.fleet.Filter;
import dev.keelson.console.fleet.Machine;
import dev.keelson.console.fleet.Request;
import dev.keelson.console.fleet.Requests.Selection;
import dev.keelson.console.fleet.Standing;
import dev.keelson.console.fleet.Status;
import dev.keelson.console.rollout.Policy;
import dev.keelson.console.rollout.Progress;
import dev.keelson.console.rollout.Rollout;
import dev.keelson.console.store.Refusal;
import dev.keelson.console.store.Slice;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** One seed plays a fleet, its failures and silences, and what its operators and its publisher do. */
abstract class RandomFleetCases extends LiveFleetCases {
    private static final List<String> GROUPS = List.of("canary", "eu", "us");
    private static final List<String> VERSIONS = List.of("0.9", "1.0", "1.0.0", "2.0.0", "2.1.0");

    /** When the machines of each rollout last had reason to call in again: a success, or a resume. */
    private final Map<Integer, Instant> stirredAt = new HashMap<>();

    /** What each machine last told the console. */
    private final Map<FakeMachine, Status> told = new HashMap<>();

    private Random random;
    private double risk;
    private int waves;

    RandomFleetCases(Store store) {
        super(store);
    }

    static IntStream seeds() {
        return IntStream.rangeClosed(1, Integer.getInteger("fleets", 12));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void countsEqualTheirListsAndNoWaveGrowsOnAMachineThatIsNotHealthy(int seed) {
        random = new Random(seed * 7919L);
        risk = pick(List.of(0.01, 0.04, 0.1));
        GROUPS.forEach(group -> add(2 + random.nextInt(seed % 3 == 0 ? 60 : 14), group));
        fleet.forEach(machine -> told.put(machine, machine.status()));
        start("2.0.0", policy());
        for (int round = 0; round < 90; round++) {
            pass(Duration.ofSeconds(
                    random.nextInt(50) == 0 ? 200 : 1 + random.nextInt(14))); // The long one is an outage.
            List.copyOf(fleet).forEach(this::live);
            operate();
            follower.step();
            stepAndHoldEachWaveToItsSurvivors();
            List<FakeMachine> callers = fleet.stream()
                    .filter(machine -> machine.alive && random.nextInt(5) > 0)
                    .toList();
            callers.forEach(machine -> told.put(machine, machine.status()));
            callIn(callers);
            if (round % 15 == 14) {
                holdFleetCountsToTheirLists();
                rollouts.all(1).items().stream().limit(2).forEach(this::holdRolloutCountsToTheirLists);
            }
        }
        assertThat(waves).isPositive();
    }

    private void live(FakeMachine machine) {
        if (machine.alive && machine.current != null && random.nextInt(3) > 0) {
            int rollout = requests.get(machine.current.id()).rollout();
            if (random.nextDouble() < 2 * risk) {
                machine.fail();
            } else {
                machine.succeed();
                stirredAt.put(rollout, now);
            }
        }
        if (!machine.alive || !machine.running) {
            machine.alive |= random.nextInt(12) == 0;
            machine.running |= random.nextInt(12) == 0;
        } else if (random.nextDouble() < risk / 4) {
            switch (random.nextInt(6)) {
                case 0, 1 -> machine.alive = false;
                case 2 -> machine.running = false;
                case 3 -> machine.version = pick(VERSIONS);
                case 4 -> machine.pinned = Optional.of(!machine.pinned.orElseThrow());
                default -> machine.platform = pick(List.of("darwin-arm64", "linux-x64"));
            }
        }
    }

    private void operate() {
        List<Rollout> open = rollouts.open();
        FakeMachine machine = pick(fleet);
        try {
            if (open.isEmpty()) {
                List<String> groups = new ArrayList<>(GROUPS);
                Collections.shuffle(groups, random);
                start(
                        pick(List.of("1.0.0", "2.0.0", "2.1.0", "3.0.0-rc.1")),
                        policy(),
                        groups.subList(0, random.nextInt(4)).toArray(String[]::new));
                return;
            }
            Rollout rollout = pick(open);
            if (rollout.state() != Rollout.State.RUNNING && random.nextInt(3) == 0) {
                resume(rollout.id());
                stirredAt.put(rollout.id(), now);
            }
            switch (random.nextInt(70)) {
                case 0, 1, 2, 3 -> steering.pause(rollout.id(), "ops");
                case 4 -> steering.cancel(rollout.id(), site.shelf(), "ops");
                case 5, 6 -> ask(machine.id, pick(VERSIONS));
                case 7, 8, 9 ->
                    requests.latestOf(machines.get(machine.id)).ifPresent(it -> requests.withdraw(it.id(), "ops"));
                case 10, 11 -> {
                    roster.remove(machine.id, "ops");
                    fleet.remove(machine);
                }
                case 12 -> roster.move(machine.id, pick(GROUPS), "ops");
                case 13, 14 -> add(1, pick(GROUPS)).forEach(added -> told.put(added, added.status()));
                case 15 -> subscriptions.follow(pick(GROUPS), "stable", policy(), site.shelf(), "ops");
                case 16 -> site.point("stable", pick(List.of("2.0.0", "2.1.0")));
                case 17 -> {
                    site.withdraw("2.1.0");
                    site.point("stable", "2.0.0");
                }
                default -> {}
            }
        } catch (Refusal e) {
            assertThat(e.kind()).as(e.sentence()).isEqualTo(Refusal.Kind.CONFLICT);
        }
    }

    /** Health is judged by what the fake machines did and said, and not by the console's own model of them. */
    private void stepAndHoldEachWaveToItsSurvivors() {
        List<Rollout> before = rollouts.open();
        driver.step();
        for (Rollout rollout : before) {
            int wave = rollouts.get(rollout.id()).wave();
            if (wave > rollout.wave()) {
                waves++;
                List<Request> sent = list(rollout, Selection.ALL.ofWave(wave));
                long survivors = list(rollout, Selection.ALL).stream()
                        .filter(request -> request.state() == Request.State.SUCCEEDED && isHealthy(request, rollout))
                        .count();
                assertThat(rollout.state()).isEqualTo(Rollout.State.RUNNING);
                assertThat((long) sent.size())
                        .isBetween(
                                1L,
                                Math.clamp(
                                        2 * survivors,
                                        rollout.policy().firstWave(),
                                        rollout.policy().largestWave()));
                assertThat(sent).noneMatch(request -> request.machine().status().isPinned());
            }
        }
    }

    private boolean isHealthy(Request request, Rollout rollout) {
        return fleet.stream()
                .anyMatch(machine -> machine.id.equals(request.machine().id())
                        && told.get(machine).running()
                        && told.get(machine).version().equals(rollout.version())
                        && machine.heardAt.isAfter(stirredAt.getOrDefault(rollout.id(), Instant.MIN))
                        && !machine.heardAt.isBefore(
                                request.changedAt().plusSeconds(rollout.policy().soakSeconds()))
                        && !machine.heardAt.isBefore(now.minus(Machine.SILENCE)));
    }

    private void holdFleetCountsToTheirLists() {
        Filter base =
                Filter.ALL.saying(pick(List.of("", "web-1", "1.0", "darwin"))).inGroup(pick(List.of("", "eu")));
        Census census = machines.census(base.words());
        List<Filter> links = new ArrayList<>(List.of(base, base.onlyPinned(true)));
        Arrays.stream(Machine.Condition.values()).forEach(condition -> links.add(base.in(Optional.of(condition))));
        census.versions().forEach(version -> links.add(base.on(Optional.of(version.getKey()))));
        assertThat(links)
                .allSatisfy(link -> assertThat(machines.all(link))
                        .hasSize(census.of(link).total())
                        .hasSize(machines.search(link, 1).total()));
        assertThat(machines.census().in(Machine.Condition.SILENT))
                .isEqualTo(fleet.stream()
                        .filter(machine -> machine.heardAt.isBefore(now.minus(Machine.SILENCE)))
                        .count());
    }

    private void holdRolloutCountsToTheirLists(Rollout rollout) {
        Progress progress = situation(rollout.id()).progress();
        assertThat(list(rollout, Selection.ALL))
                .hasSize(progress.total())
                .isSortedAccordingTo(Comparator.comparing(Request::standing));
        assertThat(requests.topOfRollout(rollout.id(), progress.wavesOnTop(), rollout.wave(), progress.total())
                        .items())
                .extracting(Request::id)
                .isEqualTo(requests.ofRollout(rollout.id(), Selection.ALL, 1).items().stream()
                        .map(Request::id)
                        .toList());
        for (Standing standing : progress.standings()) {
            assertThat(list(rollout, Selection.ALL.in(standing)))
                    .hasSize(progress.in(standing))
                    .allMatch(row -> row.standing() == standing);
        }
        assertThat(list(rollout, Selection.ALL.ofWave(rollout.wave())))
                .hasSize(progress.ofWave(rollout.wave()).total());
        assertThat(list(rollout, Selection.ALL.ofStage(1)))
                .hasSize(progress.ofStage(1).total());
        assertThat(list(rollout, Selection.ALL.in(Standing.UPGRADED)))
                .allMatch(row -> row.machine().condition() == Machine.Condition.RUNNING
                        && row.machine().status().version().equals(rollout.version()));
    }

    private List<Request> list(Rollout rollout, Selection selection) {
        Slice<Request> first = requests.ofRollout(rollout.id(), selection, 1);
        List<Request> all = new ArrayList<>(first.items());
        IntStream.rangeClosed(2, first.pages())
                .forEach(page -> all.addAll(
                        requests.ofRollout(rollout.id(), selection, page).items()));
        assertThat(all).hasSize(first.total());
        return all;
    }

    private Policy policy() {
        return new Policy(
                1 + random.nextInt(3),
                pick(List.of(4, 12, 500)),
                pick(List.of(0, 30, 100)),
                pick(List.of(0, 30, 100)),
                pick(List.of(0, 20)));
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
