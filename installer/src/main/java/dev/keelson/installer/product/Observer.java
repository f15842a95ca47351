package dev.keelson.installer.product;

import dev.keelson.installer.machine.Machine;
import dev.keelson.installer.product.RunningMode.Instance;
import dev.keelson.installer.request.Environment;
import dev.keelson.installer.state.Installed;
import dev.keelson.installer.state.Preferences;
import dev.keelson.installer.unit.Claim;
import dev.keelson.installer.unit.Unit;
import dev.keelson.installer.unit.Units;
import dev.keelson.installer.voice.Failure;
import dev.keelson.installer.voice.Reason;
import dev.keelson.os.ProcessId;
import dev.keelson.release.Description.Service;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Stream;

/** Finds out whether a service runs, and how. It asks the product, and believes only what the OS bears out. */
public final class Observer {
    static final Duration HEALTH_LIMIT = Duration.ofSeconds(2);

    private final Machine machine;
    private final Environment environment;
    private final Identity identity;
    private final Product product;
    private final Units units;
    private final Preferences preferences;

    public Observer(
            Machine machine,
            Environment environment,
            Identity identity,
            Product product,
            Units units,
            Preferences preferences) {
        this.units = units;
        this.preferences = preferences;
        this.machine = machine;
        this.environment = environment;
        this.identity = identity;
        this.product = product;
    }

    /** Fails when a service answers and cannot be identified, since that must never be taken for stopped. */
    public boolean isRunning(Installed release) throws IOException {
        if (release.service().isEmpty()) {
            return false;
        }
        List<Member> marked = identity.census(release).marked(release);
        return marked.isEmpty()
                ? observe(release).isPresent()
                : marked.stream().anyMatch(member -> release.holds(member.program()));
    }

    /** Holds the run unless any service of this release is identified, and is this run's to stop. */
    public void requireControl(Installed release) throws IOException {
        if (units.canExist()) {
            Optional<RunningMode> mode = observe(release);
            if (mode.isPresent()) {
                takeControl(mode.get());
            }
        } else {
            isRunning(release);
        }
    }

    void takeControl(RunningMode mode) throws IOException {
        for (Unit unit : mode.units()) {
            units.takeControl(unit, mode.processes());
        }
    }

    /** Takes in a service of any of our releases, asked after in this release's way. */
    Optional<RunningMode> observe(Installed release) throws IOException {
        Service service = release.service().orElse(null);
        if (service == null) {
            return Optional.empty();
        }
        Census census = identity.census(release);
        List<Member> mains = new ArrayList<>(census.marked(release));
        Context context = mains.isEmpty()
                ? product.person()
                : contextOf(Census.roots(mains).getFirst());
        Optional<Status> status = product.status(release, service, context);
        Optional<Member> named = named(status, release);
        if (named.isPresent() && !Census.ids(mains).contains(named.get().id())) {
            mains.add(named.get());
        }
        boolean healthy = service.health().filter(this::isHealthy).isPresent();
        boolean answers = healthy || status.filter(Status::running).isPresent();
        if (mains.isEmpty() && healthy) {
            mains.addAll(listeners(census.of(release), service.health().orElseThrow()));
        }
        if (mains.isEmpty() && service.process().isEmpty() && (status.isEmpty() || answers)) {
            mains.addAll(presumed(census, release));
        }
        if (mains.isEmpty()) {
            if (answers) {
                throw Reason.UNIDENTIFIED.failure();
            }
            return looping(release, service);
        }
        boolean answered = service.status().isPresent()
                ? named.isPresent() && status.flatMap(Status::version).equals(Optional.of(release.version()))
                : healthy;
        List<Instance> instances = new ArrayList<>();
        for (Member root : Census.roots(mains)) {
            instances.add(instanceOf(root, release, service));
        }
        List<ProcessId> processes = new ArrayList<>(census.family(Census.ids(mains)));
        Census.ids(mains).stream().filter(id -> !processes.contains(id)).forEach(processes::add);
        String startId = status.map(Status::startId).orElse("");
        return Optional.of(new RunningMode(release.directory(), answered, startId, instances, processes));
    }

    /**
     * The service processes of this one release, for stopping it or for not starting it twice.
     *
     * @param context for the status command, which is asked only when the arguments do not tell
     */
    List<Member> serviceOf(Installed release, Service service, Census census, Context context) throws IOException {
        List<Member> marked = census.marked(release).stream()
                .filter(member -> release.holds(member.program()))
                .toList();
        List<Member> all = census.of(release);
        if (!marked.isEmpty() || all.isEmpty()) {
            return marked;
        }
        Optional<Member> named = named(product.status(release, service, context), release)
                .filter(member -> release.holds(member.program()));
        if (named.isPresent()) {
            return List.of(named.get());
        }
        return service.health().isPresent() ? listeners(all, service.health().get()) : List.of();
    }

    /** The process that a status names, if it is ours. */
    Optional<Member> named(Optional<Status> status, Installed release) throws IOException {
        return status.isPresent() && status.get().pid() > 0
                ? identity.find(status.get().pid(), release)
                : Optional.empty();
    }

    boolean isHealthy(URI address) {
        return machine.network().isHealthy(address, HEALTH_LIMIT);
    }

    static int portOf(URI address) {
        return address.getPort() >= 0 ? address.getPort() : "https".equals(address.getScheme()) ? 443 : 80;
    }

    private List<Member> listeners(List<Member> members, URI address) throws IOException {
        List<Member> listeners = new ArrayList<>();
        for (Member member : members) {
            if (machine.processes()
                    .listensOn(portOf(address), Set.of(member.id()))
                    .orElse(false)) {
                listeners.add(member);
            }
        }
        return listeners;
    }

    /** A unit that keeps crashing counts as running. */
    private Optional<RunningMode> looping(Installed release, Service service) throws IOException {
        List<Instance> instances = (units.canExist() ? units.looping(claim(release, service)) : List.<Unit>of())
                .stream()
                        .map(unit -> new Instance(List.of(), false, product.person(), Optional.of(unit)))
                        .toList();
        return instances.isEmpty()
                ? Optional.empty()
                : Optional.of(new RunningMode(release.directory(), false, "", instances, List.of()));
    }

    private Claim claim(Installed release, Service service) throws IOException {
        Set<Long> ours = identity.census(release).pids();
        List<List<String>> launches = Stream.of(service.process(), service.start())
                .flatMap(Optional::stream)
                .map(words -> release.expand(words, environment.home()))
                .toList();
        return new Claim(ours, preferences.current().command(), launches, service.unit());
    }

    Context contextOf(Member member) throws IOException {
        int user = member.process().user();
        return new Context(
                machine.processes().directoryOf(member.id()).orElse(environment.home()),
                machine.processes()
                        .environmentOf(member.id())
                        .map(environment::withoutRequest)
                        .orElseGet(environment::forProduct),
                user == machine.processes().self().user() ? OptionalInt.empty() : OptionalInt.of(user));
    }

    private Instance instanceOf(Member member, Installed release, Service service) throws IOException {
        boolean own = hasOwnArguments(member, release, service);
        boolean chosen = own
                && service.run()
                        .filter(run -> !member.arguments().equals(release.expand(run, environment.home())))
                        .isPresent();
        List<String> arguments = own ? Starter.without(service.dropArgs(), member.arguments()) : List.of();
        Optional<Unit> unit = units.canExist() ? units.of(member.process(), claim(release, service)) : Optional.empty();
        return new Instance(arguments, chosen, contextOf(member), unit);
    }

    /** They are some other program's, which a wrapper has exec'd, unless they bear the mark or follow the command. */
    private boolean hasOwnArguments(Member member, Installed release, Service service) {
        if (service.process().isPresent()) {
            return member.leadsWith(release.expand(service.process().get(), environment.home()));
        }
        Path program = member.program();
        return program.equals(release.directory())
                || release.original().filter(program::equals).isPresent()
                || release.launch(environment.home()).equals(List.of(program.toString()));
    }

    /** With no mark and no status to go by, a process that has left its shell is the service, and any other may be. */
    private static List<Member> presumed(Census census, Installed release) throws Failure {
        List<Member> detached = Census.roots(census.of(release)).stream()
                .filter(census::isDetached)
                .toList();
        if (detached.isEmpty() && !census.of(release).isEmpty()) {
            throw Reason.AMBIGUOUS.failure();
        }
        return detached;
    }
}
