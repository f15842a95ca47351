package dev.keelson.console.rollout;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import dev.keelson.console.fleet.Machine;
import dev.keelson.console.fleet.Standing;
import dev.keelson.console.site.Shelf;
import dev.keelson.console.store.Counts;
import dev.keelson.console.store.Database;
import dev.keelson.console.store.Refusal;
import dev.keelson.console.store.Slice;
import dev.keelson.release.Version;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** What there is to see of rollouts. {@link Steering} and {@link RolloutDriver} change them. */
public final class Rollouts {
    private static final String SELECT = """
            select *, coalesce((select line from rollout_event where rollout = id order by number desc limit 1), '') as line
            from rollout
            """;

    /** Counting this many machines takes long enough that a page would rather share the driver's count. */
    public static final int LARGE = 5000;

    private static final Duration SHARED = Duration.ofSeconds(3);

    private final Database database;
    private final Map<Integer, Situation> lastCounted = new ConcurrentHashMap<>();

    public Rollouts(Database database) {
        this.database = database;
    }

    public record Event(Instant at, String line) {}

    /**
     * Why a running rollout does not go on.
     *
     * @param words a sentence, which the names of the machines complete if there are any
     */
    public record Wait(String words, List<Awaited> machines) {
        private static final int NAMED = 3;

        public List<Awaited> named() {
            return machines.subList(0, Math.min(NAMED, machines.size()));
        }

        public String ending() {
            return machines.size() > NAMED ? " and " + Counts.of(machines.size() - NAMED) + " more." : ".";
        }

        public String sentence() {
            return words + named().stream().map(Awaited::name).collect(joining(", ")) + ending();
        }
    }

    public Rollout get(int id) {
        return select("where id = ?", id).stream().findFirst().orElseThrow(() -> Refusal.unknown("rollout"));
    }

    /** Oldest first. */
    public List<Rollout> open() {
        return select("where state not in ('DONE', 'CANCELLED') order by id");
    }

    public Optional<Rollout> latest() {
        return select("order by id desc limit 1").stream().findFirst();
    }

    /** Whether a later rollout has brought machines back to its version, so that their troubles may be another's doing. */
    public boolean isSuperseded(Rollout rollout) {
        return !select(
                        "where version_key = ? and id > ? and goes_back limit 1",
                        rollout.version().sortKey(),
                        rollout.id())
                .isEmpty();
    }

    /** Whether the consoles have been up for too short a time to tell who is silent. */
    public boolean hasJustStarted() {
        return database.now() - new Uptime(database).awakeSince() <= Machine.SILENCE.toMillis();
    }

    /** Newest first. */
    public Slice<Rollout> all(int page) {
        return Slice.of(page, count(), limit -> select("order by id desc" + limit));
    }

    /** For each version that has ever halted, the latest rollout in which it did. */
    public Map<Version, Rollout> halted() {
        return select("where id in (select max(id) from rollout where has_halted group by version_key)").stream()
                .collect(toMap(Rollout::version, rollout -> rollout));
    }

    /** The latest rollout of the version that halted or was cancelled, unless an operator has since taken it to this group. */
    Optional<Rollout> setback(Version version, String group) {
        String key = version.sortKey();
        return select("where version_key = ? and (has_halted or state = 'CANCELLED') order by id desc limit 1", key)
                .stream()
                .filter(setback ->
                        select("where version_key = ? and id > ? and channel is null", key, setback.id()).stream()
                                .noneMatch(later -> later.overlaps(List.of(group))))
                .findFirst();
    }

    public Situation situation(Rollout rollout, Shelf shelf) {
        Situation situation = new RolloutRows(database, rollout).situation(shelf.withdrawal(rollout.version()));
        lastCounted.values().removeIf(last -> !isYounger(last, SHARED));
        if (rollout.state() == Rollout.State.RUNNING && situation.progress().total() >= LARGE) {
            lastCounted.put(rollout.id(), situation);
        }
        return situation;
    }

    /** As {@link #situation}, but for a large rollout that is running it may be the driver's, from a moment ago. */
    public Situation glance(Rollout rollout, Shelf shelf) {
        return Optional.ofNullable(lastCounted.get(rollout.id()))
                .filter(last -> rollout.state() == Rollout.State.RUNNING
                        && last.rollout().resumedAt() == rollout.resumedAt()
                        && isYounger(last, SHARED))
                .orElseGet(() -> situation(rollout, shelf));
    }

    /** As {@link #situation}, but the driver counts a large rollout only in every other round, unless it has changed. */
    Situation forDriver(Rollout rollout, Shelf shelf) {
        return Optional.ofNullable(lastCounted.get(rollout.id()))
                .filter(last -> last.rollout().equals(rollout) && isYounger(last, SHARED.dividedBy(2)))
                .orElseGet(() -> situation(rollout, shelf));
    }

    /** Empty unless the rollout is running and cannot take a step. */
    public Optional<Wait> waitOf(Situation situation) {
        if (situation.rollout().state() != Rollout.State.RUNNING) {
            return Optional.empty();
        }
        Step step = Step.decide(situation);
        if (step instanceof Step.Soak) {
            long seconds = Math.max(1, Math.ceilDiv(situation.checkAt() - situation.now(), 1000));
            return Optional.of(new Wait(
                    "Watching the machines that have the version for " + Counts.of(seconds, "more second"), List.of()));
        }
        String words = switch (step) {
            case Step.Await await when await.whom().equals(Standing.UNDER_WAY) -> "Waiting for a result from ";
            case Step.Await await when await.whom().contains(Standing.BUSY) -> "Waiting until it can ask ";
            default -> "Waiting to hear again from ";
        };
        return Optional.of(new RolloutRows(database, situation.rollout(), situation.now()).awaited(step, situation))
                .filter(machines -> !machines.isEmpty())
                .map(machines -> new Wait(words, machines));
    }

    /** The latest 20, newest first. */
    public List<Event> events(int id) {
        return database.read(handle -> handle.select(
                        "select happened_at, line from rollout_event where rollout = ? order by number desc limit 20",
                        id)
                .map((row, _) -> new Event(Instant.ofEpochMilli(row.getLong(1)), row.getString(2)))
                .list());
    }

    int count() {
        return database.read(handle -> handle.select("select count(*) from rollout")
                .mapTo(Integer.class)
                .one());
    }

    private boolean isYounger(Situation situation, Duration age) {
        return database.now() - situation.now() < age.toMillis();
    }

    private List<Rollout> select(String clauses, Object... values) {
        return database.read(handle -> handle.select(SELECT + clauses, values)
                .map((row, _) -> Rollout.read(row))
                .list());
    }
}
