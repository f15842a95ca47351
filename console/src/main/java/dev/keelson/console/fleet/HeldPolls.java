package dev.keelson.console.fleet;

import dev.keelson.console.fleet.Exchange.Report;
import dev.keelson.console.store.Database;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;

/**
 * The long polls that this console is holding. A waiting poll costs the database nothing: one query finds the requests
 * for all of them, whichever console stored those, and one transaction saves many of their reports.
 */
public final class HeldPolls {
    /** How long a poll is held. It is under the half minute after which proxies tend to drop a quiet connection. */
    public static final Duration HOLD = Duration.ofSeconds(25);

    /** Reports are saved this many at a time, so that other writers get their turn when a whole fleet calls at once. */
    private static final int BATCH = 500;

    private record Poll(Report report, CompletableFuture<Optional<Order>> answer) {}

    private final Database database;
    private final Machines machines;
    private final Exchange exchange;
    private final Map<String, Poll> held = new ConcurrentHashMap<>();
    private final Map<String, Report> unsaved = new ConcurrentHashMap<>();

    public HeldPolls(Database database, Machines machines) {
        this.database = database;
        this.machines = machines;
        this.exchange = new Exchange(database);
    }

    /**
     * Holds a machine's poll, in place of any earlier one.
     *
     * @param taken the requests that the machine says it has. An open request that is not among them is sent again.
     */
    public CompletableFuture<Optional<Order>> hold(String machine, Status status, Set<String> taken, Duration longest) {
        Poll poll = new Poll(new Report(machine, status, taken, database.now()), new CompletableFuture<>());
        unsaved.put(machine, poll.report);
        Optional.ofNullable(held.put(machine, poll)).ifPresent(earlier -> earlier.answer.complete(Optional.empty()));
        return poll.answer
                .completeOnTimeout(Optional.empty(), longest.toMillis(), TimeUnit.MILLISECONDS)
                .whenComplete((_, _) -> held.remove(machine, poll));
    }

    public void deliver() {
        List<Exchange.Open> due = held.isEmpty()
                ? List.of()
                : exchange.open().stream().filter(this::isAwaited).toList();
        if (!due.isEmpty()) {
            exchange.offer(due).forEach(order -> answer(order.machine(), Optional.of(order)));
        }
    }

    /** Answers these machines' polls with no request, so that each machine that is alive polls again at once. */
    public void summon(Collection<String> ids) {
        ids.forEach(machine -> answer(machine, Optional.empty()));
    }

    /** A machine learns of its removal from its next call, whichever console removed it. */
    public void summonRemoved() {
        if (!held.isEmpty()) {
            summon(machines.removedSince(database.now() - HOLD.toMillis()));
        }
    }

    public void saveReports() {
        List<Report> reports = List.copyOf(unsaved.values());
        for (int first = 0; first < reports.size(); first += BATCH) {
            List<Report> batch = reports.subList(first, Math.min(first + BATCH, reports.size()));
            exchange.save(batch);
            batch.forEach(report -> unsaved.remove(report.machine(), report));
        }
    }

    public int count() {
        return held.size();
    }

    private boolean isAwaited(Exchange.Open open) {
        Poll poll = held.get(open.order().machine());
        return poll != null && open.isMissingFrom(poll.report);
    }

    private void answer(String machine, Optional<Order> order) {
        Optional.ofNullable(held.get(machine)).ifPresent(poll -> poll.answer.complete(order));
    }
}
