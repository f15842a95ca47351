package dev.keelson.installer.service;

import dev.keelson.installer.model.Failure;
import dev.keelson.installer.model.Installed;
import dev.keelson.installer.model.Reason;
import dev.keelson.installer.platform.Machine;
import dev.keelson.os.Clock;
import dev.keelson.os.ProcessId;
import dev.keelson.release.Description.Service;
import dev.keelson.release.probe.Status;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Waits for one service that has been launched to prove itself, from a process of its own release. */
final class Readback {
    /** A start command may return a moment before its service can be seen. */
    private static final Duration APPEARANCE = Duration.ofSeconds(2);

    /** A service that has no probe has to last this long, or a crash on starting would pass. */
    private static final Duration EXISTENCE = Duration.ofSeconds(1);

    /** How long a service may leave its health port alone, before it is sought on a port that is new. */
    private static final Duration LATE = Duration.ofSeconds(5);

    /** A service that puts itself in the background passes through other processes, and a look can fall between two. */
    private static final Duration PASSING = Duration.ofMillis(250);

    private static final Duration WATCH_PAUSE = Duration.ofMillis(250);

    /**
     * What is expected of the service.
     *
     * @param instance the one whose mode decides where the service is asked, and how it may come up
     * @param probed whether it must answer its probe, as against only exist
     * @param staleStartId one that it must not give, or empty
     * @param launched processes that are known to be its own
     * @param before how the service that it follows ran
     */
    record Terms(
            Instance instance,
            boolean probed,
            Duration watch,
            String staleStartId,
            List<ProcessId> launched,
            Optional<RunningMode> before) {}

    private final Machine machine;
    private final Identity identity;
    private final Product product;
    private final Observer observer;
    private final Installed release;
    private final Service service;
    private final Terms terms;

    private Optional<ProcessId> ready = Optional.empty();
    private boolean otherAnswered;
    private boolean hasPassed;
    private long lastSeen;
    private long began;

    Readback(Machine machine, Identity identity, Product product, Observer observer, Installed release, Terms terms) {
        this.machine = machine;
        this.identity = identity;
        this.product = product;
        this.observer = observer;
        this.release = release;
        this.service = release.service().orElseThrow();
        this.terms = terms;
    }

    void await() throws IOException {
        began = machine.clock().nanos();
        lastSeen = began;
        while (true) {
            if (!machine.clock().await(service.readyTimeout(), this::isReady)) {
                throw otherAnswered
                        ? Reason.OTHER_ANSWERED.failure()
                        : Reason.NEVER_READY.failure(
                                Math.max(1, service.readyTimeout().toSeconds()));
            }
            ProcessId process = ready.orElseThrow();
            if (lasts(process)) {
                return;
            }
            if (!hasGoneToBackground(process)) {
                throw (hasProbe() ? Reason.DID_NOT_LAST : Reason.STOPPED_AT_ONCE).failure();
            }
        }
    }

    /** The service's processes that do not show how they were started. */
    List<ProcessId> hidden() throws IOException {
        return Census.ids(Census.roots(identity.census(release).marked(release)).stream()
                .filter(member -> member.basis() == Member.Basis.HIDDEN || member.basis() == Member.Basis.WRAPPED)
                .toList());
    }

    /** The probe speaks for one instance only, so all have to show that they come up and last. */
    void requireAll(int instances) throws IOException {
        Clock.Condition allRun = () -> roots().size() >= instances;
        machine.clock().sleep(EXISTENCE);
        if (!machine.clock().await(APPEARANCE, allRun)) {
            throw Reason.STOPPED_AT_ONCE.failure().with("one of several instances exited");
        }
    }

    private boolean lasts(ProcessId process) throws IOException {
        Clock clock = machine.clock();
        Duration watch =
                (hasProbe() && !isMovedAndMute()) || terms.watch().compareTo(EXISTENCE) > 0 ? terms.watch() : EXISTENCE;
        long end = clock.nanos() + watch.toNanos();
        while (end - clock.nanos() > 0) {
            clock.sleep(Duration.ofNanos(Math.min(end - clock.nanos(), WATCH_PAUSE.toNanos())));
            if (!machine.processes().isAlive(process) || !look().equals(ready)) {
                return false;
            }
        }
        return true;
    }

    /** A process that we launched may exit, if it has left the service behind in a session of its own. */
    private boolean hasGoneToBackground(ProcessId process) throws IOException {
        if (terms.instance() instanceof Instance.Managed
                || !terms.launched().contains(process)
                || machine.processes().isAlive(process)) {
            return false;
        }
        letItPass();
        Census census = identity.census(release);
        return census.of(release).stream()
                .anyMatch(member -> member.process().session() != process.pid() && census.isDetached(member));
    }

    private void letItPass() {
        machine.clock().sleep(PASSING);
        hasPassed = true;
    }

    private boolean hasProbe() {
        return terms.probed()
                && (service.status().isPresent() || service.health().isPresent());
    }

    private boolean isReady() throws IOException {
        ready = look();
        if (ready.isEmpty()) {
            requireAlive();
        }
        return ready.isPresent();
    }

    /** The process that answers for the release, if one does. */
    private Optional<ProcessId> look() throws IOException {
        if (!hasProbe()) {
            return processes().stream().findFirst();
        }
        return service.status().isPresent()
                ? byStatus()
                : byHealth(new Health(machine, service.health().orElseThrow(), mayBeGuarded()));
    }

    private Optional<ProcessId> byStatus() throws IOException {
        Status status = product.status(release, service, context())
                .filter(Status::running)
                .orElse(null);
        if (status == null) {
            return Optional.empty();
        }
        Optional<ProcessId> process = observer.named(Optional.of(status), release)
                .filter(member -> release.holds(member.program()))
                .map(Member::id);
        boolean stale = !status.startId().isEmpty() && status.startId().equals(terms.staleStartId());
        otherAnswered = process.isEmpty() || stale || !status.version().equals(Optional.of(release.version()));
        return otherAnswered ? Optional.empty() : process;
    }

    /** Where the status is asked. A manager chooses a unit's user and environment anew at each start. */
    private Context context() throws IOException {
        return switch (terms.instance()) {
            case Instance.Detached detached -> detached.context();
            case Instance.Managed _ -> observedContext();
        };
    }

    private Context observedContext() throws IOException {
        Census census = identity.census(release);
        List<Member> marked = census.marked(release);
        List<Member> likely = marked.isEmpty() ? census.of(release) : marked;
        return likely.isEmpty()
                ? product.person()
                : observer.contextOf(Census.roots(likely).getFirst());
    }

    private Optional<ProcessId> byHealth(Health health) throws IOException {
        boolean answers = health.answers();
        RunningMode before = terms.before().filter(it -> it.moved() || isLate()).orElse(null);
        if (!answers && before == null) {
            return Optional.empty();
        }
        List<ProcessId> mains = processes();
        Set<ProcessId> family = identity.census(release).family(mains);
        boolean own = !mains.isEmpty()
                && ((answers && health.isHeldBy(family))
                        || (before != null && health.isMovedBy(family) && isUpElsewhere(health, family, before)));
        otherAnswered =
                answers && !own && terms.before().filter(RunningMode::moved).isEmpty();
        return own ? Optional.of(mains.getFirst()) : Optional.empty();
    }

    /** If the owner changed the port while the earlier service ran, the new one listens where that one did not. */
    private boolean isUpElsewhere(Health health, Set<ProcessId> family, RunningMode before) throws IOException {
        boolean samePort = isMovedAndMute()
                && machine.processes().addressesOf(family).stream()
                        .anyMatch(held -> before.ports().contains((long) held.getPort()));
        return samePort || health.answersElsewhere(family, before.moved() ? List.of() : before.ports());
    }

    /** A new release that wants a password, where the one before it answered without, has locked its users out. */
    private boolean mayBeGuarded() {
        return terms.before()
                .filter(it -> it.answered() && !it.release().equals(release.directory()))
                .isEmpty();
    }

    /** Whether the earlier service passed its probe on none of its ports, as when its owner has put TLS on them. */
    private boolean isMovedAndMute() {
        return terms.before().filter(it -> it.moved() && !it.answered()).isPresent();
    }

    private boolean isLate() {
        return machine.clock().nanos() - began
                > Math.min(LATE.toNanos(), service.readyTimeout().toNanos() / 2);
    }

    private List<ProcessId> processes() throws IOException {
        List<ProcessId> launched = settledLaunches();
        return launched.isEmpty() ? roots() : launched;
    }

    private List<ProcessId> roots() throws IOException {
        return Census.ids(Census.roots(observer.serviceOf(release, identity.census(release), context())));
    }

    /** Those that still live. The first time that none does, it waits for whatever they have left behind to come to rest. */
    private List<ProcessId> settledLaunches() throws IOException {
        List<ProcessId> alive = launchedAndAlive();
        if (alive.isEmpty() && !hasPassed && mayBeMissedInPassing()) {
            letItPass();
        }
        return alive;
    }

    /** After a start command, a probe tells when the service is there, and nothing is concluded before the grace is over. */
    private boolean mayBeMissedInPassing() {
        return terms.instance() instanceof Instance.Detached && !(hasProbe() && mayAppearLate());
    }

    private List<ProcessId> launchedAndAlive() throws IOException {
        List<ProcessId> alive = new ArrayList<>();
        for (ProcessId id : terms.launched()) {
            if (machine.processes().isAlive(id)) {
                alive.add(id);
            }
        }
        return alive;
    }

    /** Fails as soon as nothing is left that could become ready, so that a rollback does not wait for the deadline. */
    private void requireAlive() throws IOException {
        if (!settledLaunches().isEmpty()
                || !identity.census(release).of(release).isEmpty()) {
            lastSeen = machine.clock().nanos();
        } else if (!mayAppearLate() || machine.clock().nanos() - lastSeen > grace().toNanos()) {
            throw stopped();
        }
    }

    private boolean mayAppearLate() {
        return switch (terms.instance()) {
            case Instance.Detached _ -> service.start().isPresent();
            case Instance.Managed _ -> terms.launched().isEmpty();
        };
    }

    private Duration grace() {
        Duration half = service.readyTimeout().dividedBy(2);
        return half.compareTo(APPEARANCE) < 0 ? half : APPEARANCE;
    }

    private Failure stopped() {
        return Reason.STOPPED_AT_ONCE.failure().with("no process of " + release.name() + " is left");
    }
}
