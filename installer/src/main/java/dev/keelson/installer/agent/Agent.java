package dev.keelson.installer.agent;

import dev.keelson.installer.model.Ending;
import dev.keelson.installer.model.Outcome;
import dev.keelson.installer.model.Reason;
import dev.keelson.installer.model.Remark;
import dev.keelson.installer.model.Report;
import dev.keelson.installer.model.Standing;
import dev.keelson.installer.platform.Machine;
import dev.keelson.installer.run.Interrupts;
import dev.keelson.installer.state.Layout;
import dev.keelson.installer.state.Membership;
import dev.keelson.installer.voice.Voice;
import dev.keelson.json.Json;
import dev.keelson.net.ConsoleLink;
import dev.keelson.os.Disk;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/**
 * Keeps one poll open at the console, takes its requests and reports their receipts. Whoever has started it starts it
 * again while the machine is a member, so it simply ends when the kept installer has been renewed, and once it has served
 * a request, which gives back the memory that serving took.
 */
public record Agent(
        Machine machine,
        Layout layout,
        Membership membership,
        Lookout lookout,
        Inbox inbox,
        Interrupts interrupts,
        Voice voice) {
    private static final Duration TURN = Duration.ofSeconds(5);
    private static final Duration IDLE_GLANCE = Duration.ofSeconds(3);
    private static final Duration BUSY_GLANCE = Duration.ofMillis(250);
    private static final long SHORTEST_ROUND_MILLIS = 500;
    private static final long LONGEST_PAUSE_MILLIS = 30_000;

    public Ending run() throws IOException {
        interrupts.allow(() -> held(Reason.CANCELLED));
        if (!machine.disk().exists(layout.membership())) {
            return held(Reason.NOT_JOINED);
        }
        try (Closeable lock = machine.clock().acquire(TURN, membership::tryLock).orElse(null)) {
            if (lock == null) {
                return held(Reason.AGENT_RUNS);
            }
            membership.agent().writeUnsynced(machine.processes().self().id());
            Optional<Membership.Card> card = membership.card();
            if (card.isEmpty()) {
                return held(Reason.NOT_JOINED);
            }
            inbox.open();
            serve(card.get(), stamp());
            return new Ending.Quiet();
        }
    }

    private void serve(Membership.Card card, List<Long> stamp) throws IOException {
        ConsoleLink link =
                new ConsoleLink(machine.network().toConsoles(card.variables()), card.console(), card.token());
        for (long pause = 0; stamp.equals(stamp()); ) {
            long began = machine.clock().nanos();
            try {
                if (inbox.report(link) && inbox.ids().isEmpty()) {
                    return;
                }
                Optional<Json> request = poll(link, stamp);
                if (request.isPresent() && stamp.equals(stamp())) {
                    inbox.take(request.get(), link);
                }
                pause = 0;
            } catch (IOException e) {
                if (e instanceof ConsoleLink.Refused refused && refused.isRemoval() && stamp.equals(stamp())) {
                    membership.noteRemoval(card);
                    machine.display().say(voice.remark(new Remark.RemovedFrom(link.toString())));
                    return;
                }
                if (pause == 0) {
                    machine.display().say(voice.callFailed(link.toString(), e));
                }
                pause = Math.clamp(2 * pause, 1000, LONGEST_PAUSE_MILLIS);
            }
            // The pause is random, or a whole fleet would come back from an outage in the same instant.
            long spread = machine.random().nextLong(pause / 2, pause + 1);
            machine.clock()
                    .sleep(Duration.ofMillis(Math.max(
                            spread, SHORTEST_ROUND_MILLIS - (machine.clock().nanos() - began) / 1_000_000)));
        }
    }

    /** A poll is given up as soon as there is something new to say. The console offers a request until a poll says that it is taken. */
    private Optional<Json> poll(ConsoleLink link, List<Long> stamp) throws IOException {
        Lookout.Sighting seen = lookout.current();
        Json status = seen.status().toJson().put("taken", inbox.ids());
        FutureTask<Optional<Json>> answer = new FutureTask<>(() -> link.poll(status));
        machine.workers().execute(answer);
        while (true) {
            try {
                return answer.get(
                        (inbox.ids().isEmpty() ? IDLE_GLANCE : BUSY_GLANCE).toMillis(), TimeUnit.MILLISECONDS);
            } catch (TimeoutException stillHeld) {
                if (!stamp.equals(stamp()) || inbox.hasNews() || lookout.isOutdated(seen)) {
                    return Optional.empty();
                }
            } catch (ExecutionException | InterruptedException e) {
                throw e.getCause() instanceof IOException failed ? failed : new IOException(e);
            }
        }
    }

    /** It changes when the machine leaves or joins anew, and when the kept installer is renewed. */
    private List<Long> stamp() throws IOException {
        return List.of(changed(layout.membership()), changed(layout.bootstrap()));
    }

    private long changed(Path file) throws IOException {
        return machine.disk().stat(file).map(Disk.Stat::changed).orElse(0L);
    }

    private Report held(Reason reason) {
        return voice.report(new Outcome.Held(reason.cause(), Standing.NOTHING), Report.Subject.NONE);
    }
}
