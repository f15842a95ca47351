package dev.keelson.installer.fake;

import dev.keelson.fakedisk.Effect;
import dev.keelson.fakedisk.FakeDisk;
import dev.keelson.fakedisk.Hook;
import dev.keelson.installer.fake.Program.Quirk;
import dev.keelson.installer.fake.Program.Shape;
import dev.keelson.json.Json;
import dev.keelson.os.Command;
import dev.keelson.os.Disk;
import dev.keelson.os.Exit;
import dev.keelson.os.LiveProcess;
import dev.keelson.os.ProcessId;
import dev.keelson.os.Processes;
import dev.keelson.os.Processes.Signal;
import dev.keelson.release.probe.HealthAnswer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The processes of "notes". Spawns and signals are effects of the disk's sequence. A process lives by the clock, so a
 * command goes on, and does its work, after the installer that waited for it has died.
 */
public final class FakeProcesses implements Processes {
    /** Exists once the person has logged in. */
    public static final Path LOGIN = Path.of("/home/me/.notes/login");

    private static final Path SHELL = Path.of("/bin/sh");
    private static final Path NOHUP = Path.of("/usr/bin/nohup");
    private static final Pattern SHIM = Pattern.compile("#!/bin/sh\n(?:IFS=.*\n.*\n.*\n)?exec '?([^' ]+)'? \"\\$@\"\n");
    private static final LiveProcess SELF =
            new LiveProcess(new ProcessId(3, "0"), 2, 2, FakeDisk.USER, Path.of("/usr/bin/java"), List.of());
    private static final long NEVER = Long.MAX_VALUE;
    private static final long MOMENT = Duration.ofMillis(2).toNanos();
    private static final long START_OR_STOP = Duration.ofMillis(40).toNanos();
    private static final long BEFORE_FORK = Duration.ofMillis(230).toNanos();
    private static final long SOON = Duration.ofSeconds(1).toNanos();

    /** One process of the product. It exits at {@code end}, and a command does its work then. */
    public record Task(LiveProcess process, Path file, Program program, Command command, long born, long end) {
        public String verb() {
            return command.words().size() > 1 ? command.words().get(1) : "";
        }

        public boolean isService() {
            return verb().equals("serve");
        }

        boolean isForking() {
            return program.has(Quirk.FORKS)
                    && (end - born == BEFORE_FORK || process.executable().equals(NOHUP));
        }

        long pid() {
            return process.id().pid();
        }
    }

    private final FakeDisk disk;
    private final VirtualClock clock;
    private final TreeMap<Long, Task> tasks = new TreeMap<>();
    private Consumer<Task> listener = _ -> {};
    private long lastPid = 100;
    private long blockedUntil;
    private Database database;
    private boolean acting;
    private final FakeSystemd systemd;

    public FakeProcesses(FakeDisk disk, VirtualClock clock) {
        this.disk = disk;
        this.clock = clock;
        this.database = new Database(disk);
        this.systemd = new FakeSystemd(disk, this);
    }

    public FakeSystemd systemd() {
        return systemd;
    }

    public Database database() {
        return database;
    }

    /** Whether it is the product that is using the disk. Its steps are not the installer's, and are never struck. */
    public boolean isActing() {
        return acting;
    }

    public FakeProcesses copy(FakeDisk otherDisk, VirtualClock otherClock) {
        FakeProcesses copy = new FakeProcesses(otherDisk, otherClock);
        copy.tasks.putAll(tasks);
        copy.lastPid = lastPid;
        copy.systemd.copyFrom(systemd);
        copy.database = database.copy(otherDisk);
        return copy;
    }

    /** Tells of each process that is heard to answer: with its version, or as a service that is ready. */
    public void onAnswer(Consumer<Task> listener) {
        this.listener = listener;
    }

    /** For this long, any service that is started stops at once, as if its port were taken. */
    public void blockServicesFor(Duration time) {
        blockedUntil = clock.nanos() + time.toNanos();
    }

    /** Ends every process. Their pids will be given out again. */
    public void reboot() {
        tasks.clear();
        lastPid = 100;
        clock.sleep(Duration.ofMinutes(1));
    }

    public List<Task> services() {
        return live().values().stream().filter(Task::isService).toList();
    }

    /** The executable that a link or a shim leads to, if there is one. */
    public Optional<Path> resolve(Path command) throws IOException {
        if (!disk.exists(command)
                || disk.is(Disk.Kind.DIRECTORY, command)
                || disk.read(command).isEmpty()) {
            return Optional.empty();
        }
        Matcher shim = SHIM.matcher(Program.textOf(disk, command));
        return shim.matches() ? resolve(Path.of(shim.group(1))) : Optional.of(disk.realPath(command));
    }

    /** What running this command would run, if that is a whole program. */
    public Optional<Program> programAt(Path command) throws IOException {
        Optional<Path> file = resolve(command);
        return file.isEmpty() ? Optional.empty() : Program.load(disk, file.get());
    }

    /** The oldest service has the port. */
    public HealthAnswer health() {
        return answering()
                .map(task -> task.program().has(Quirk.LOCKS_OUT)
                                || task.command().words().contains("--password")
                        ? HealthAnswer.GUARDED
                        : HealthAnswer.HEALTHY)
                .orElse(HealthAnswer.ABSENT);
    }

    @Override
    public LiveProcess self() {
        return SELF;
    }

    @Override
    public List<LiveProcess> list() {
        return Stream.concat(Stream.of(SELF), live().values().stream().map(Task::process))
                .toList();
    }

    @Override
    public Optional<LiveProcess> find(long pid) {
        return Optional.ofNullable(live().get(pid)).map(Task::process);
    }

    @Override
    public boolean isAlive(ProcessId id) {
        return task(id).isPresent();
    }

    @Override
    public Optional<Path> directoryOf(ProcessId id) {
        return task(id).map(task -> task.command().directory());
    }

    @Override
    public Optional<String> controlGroupOf(ProcessId id) {
        return systemd.groupOf(id.pid());
    }

    @Override
    public Optional<Map<String, String>> environmentOf(ProcessId id) {
        return task(id).map(task -> task.command().environment());
    }

    @Override
    public Optional<Boolean> listensOn(int port, Set<ProcessId> processes) {
        return Optional.of(services().stream()
                .limit(1)
                .anyMatch(task -> processes.contains(task.process().id())));
    }

    @Override
    public Set<Path> filesOf(ProcessId id) {
        return task(id).map(task -> Set.of(task.file())).orElse(Set.of());
    }

    @Override
    public void signal(ProcessId id, Signal signal) throws IOException {
        perform(
                signal + " " + id.pid(),
                () -> task(id).ifPresent(task -> {
                    if (signal == Signal.KILL || !task.isService()) {
                        tasks.remove(task.pid());
                    } else if (!task.program().has(Quirk.IGNORES_TERMINATE)) {
                        endBy(task, clock.nanos() + START_OR_STOP);
                    }
                }));
    }

    @Override
    public Exit run(Command command, Duration deadline) throws IOException {
        if (command.words().getFirst().matches("systemctl|journalctl")) {
            return command.words().contains("systemctl")
                    ? systemd.systemctl(command.words())
                    : new Exit.Finished(0, "", "");
        }
        Task task = spawn(command);
        if (task.end() - clock.nanos() > deadline.toNanos()) {
            clock.sleep(deadline);
            tasks.remove(task.pid());
            return new Exit.TimedOut();
        }
        clock.sleep(Duration.ofNanos(task.end() - clock.nanos()));
        live();
        return output(task)
                .map(text -> new Exit.Finished(0, text, ""))
                .orElse(new Exit.Finished(2, "", "usage: notes"));
    }

    @Override
    public long detach(Command command, Path log) throws IOException {
        return spawn(command).pid();
    }

    /** Starts a process as the manager does, which is no effect of the installer's. Empty if the command runs nothing. */
    OptionalLong launch(Command command) throws IOException {
        Path typed = Path.of(command.words().getFirst());
        Optional<Program> program = programAt(typed);
        if (program.isEmpty()) {
            return OptionalLong.empty();
        }
        live();
        add(resolve(typed).orElseThrow(), program.get(), command, clock.nanos());
        return OptionalLong.of(lastPid);
    }

    void end(long pid) {
        tasks.remove(pid);
    }

    private Task spawn(Command command) throws IOException {
        Path typed = Path.of(command.words().getFirst());
        Path file = resolve(typed).orElseThrow(() -> new NoSuchFileException(typed.toString()));
        Program program = Program.load(disk, file).orElseThrow(() -> new IOException(file + ": Exec format error"));
        live();
        perform(String.join(" ", command.words()), () -> add(file, program, command, clock.nanos()));
        return tasks.lastEntry().getValue();
    }

    /** Unlike a write, a spawn or a signal that has happened is never reported to have failed. */
    void perform(String what, Runnable step) throws IOException {
        boolean[] taken = {false};
        try {
            disk.perform(Effect.Kind.OTHER, Path.of(what), () -> {
                step.run();
                taken[0] = true;
            });
        } catch (IOException e) {
            if (!taken[0]) {
                throw e;
            }
        }
    }

    private void add(Path file, Program program, Command command, long now) {
        long pid = ++lastPid;
        List<String> arguments =
                new ArrayList<>(command.words().subList(1, command.words().size()));
        long end = switch (arguments.isEmpty() ? "" : arguments.getFirst()) {
            case "serve" -> endOfService(program, now);
            case "stop" -> program.has(Quirk.STOP_HANGS) ? NEVER : now + START_OR_STOP;
            case "migrate" -> program.has(Quirk.MIGRATION_HANGS) ? NEVER : now + START_OR_STOP;
            case "start", "drain" -> now + START_OR_STOP;
            default -> now + MOMENT;
        };
        boolean script = program.shape() == Shape.SERVER;
        if (script) {
            arguments.addFirst(file.toString());
        }
        LiveProcess process = new LiveProcess(
                new ProcessId(pid, Long.toString(now)), 1, pid, FakeDisk.USER, script ? SHELL : file, arguments);
        Task task = new Task(process, file, program, command, now, end);
        for (Task other : tasks.values()) {
            if (task.isService() && other.isService() && !other.program().equals(program)) {
                throw new AssertionError("two versions run at once: " + other.file() + " and " + file);
            }
        }
        tasks.put(pid, task);
        if (program.has(Quirk.DATA) && task.isService()) {
            act(() -> database.serve(program.version()));
        } else if (task.verb().equals("migrate")) {
            act(() -> database.beginMigration(program.version()));
        }
    }

    private long endOfService(Program program, long now) {
        if (program.has(Quirk.CRASHES) || now < blockedUntil) {
            return now + MOMENT;
        }
        if (program.has(Quirk.DIES_SOON)) {
            return now + SOON;
        }
        return program.has(Quirk.FORKS) ? now + BEFORE_FORK : NEVER;
    }

    private void act(Hook.Step step) {
        acting = true;
        try {
            step.take();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            acting = false;
        }
    }

    /** Lets all that has fallen due happen, in order. */
    private Map<Long, Task> live() {
        while (true) {
            Task next = tasks.values().stream()
                    .min(Comparator.comparingLong(Task::end))
                    .orElse(null);
            if (next == null || next.end() > clock.nanos()) {
                return tasks;
            }
            tasks.remove(next.pid());
            if (!next.program().has(Quirk.NO_COMMANDS)) {
                finish(next);
            }
        }
    }

    /** Like a careless product, start passes over a service of another build, and stop ends whichever it finds. */
    private void finish(Task task) {
        List<Task> services = tasks.values().stream().filter(Task::isService).toList();
        if (task.isForking()) {
            fork(task);
        } else if (task.verb().equals("start")
                && services.stream().noneMatch(other -> other.file().equals(task.file()))) {
            Command serve = new Command(
                    List.of(task.file().toString(), "serve"),
                    task.command().directory(),
                    task.command().environment());
            add(task.file(), task.program(), serve, task.end());
        } else if (task.verb().equals("stop") && !task.program().has(Quirk.STOP_LIES)) {
            services.forEach(service -> endBy(service, task.end() + MOMENT));
        } else if (task.verb().equals("migrate") && !task.program().has(Quirk.BAD_MIGRATION)) {
            act(() -> database.finishMigration(task.program().version()));
        } else if (task.verb().equals("drain")) {
            act(() -> disk.replace(Database.DRAINED, new byte[0], 0600));
        } else if (task.verb().equals("undrain") && !services.isEmpty()) {
            act(() -> disk.remove(Database.DRAINED));
        }
    }

    /** For a moment, the only process that is left does not look like the product's. */
    private void fork(Task task) {
        boolean last = task.process().executable().equals(NOHUP);
        long pid = ++lastPid;
        LiveProcess child = new LiveProcess(
                new ProcessId(pid, Long.toString(task.end())),
                1,
                pid,
                FakeDisk.USER,
                last ? SHELL : NOHUP,
                task.process().arguments());
        long end = last ? NEVER : task.end() + START_OR_STOP;
        tasks.put(pid, new Task(child, task.file(), task.program(), task.command(), task.end(), end));
    }

    private Optional<String> output(Task task) throws IOException {
        Program program = task.program();
        return switch (task.verb()) {
            case "--version" -> {
                listener.accept(task);
                yield Optional.of((program.has(Quirk.NAMELESS) ? "" : "notes ")
                        + (program.has(Quirk.WRONG_VERSION) ? "0.0.1" : program.version()));
            }
            case "migrate" -> Optional.of("").filter(_ -> !program.has(Quirk.BAD_MIGRATION));
            case "drain" -> Optional.of("").filter(_ -> !program.has(Quirk.WILL_NOT_DRAIN));
            case "idle" -> disk.exists(Database.BUSY) ? Optional.empty() : Optional.of("");
            case "undrain" -> services().isEmpty() ? Optional.empty() : Optional.of("");
            case "next" -> Optional.of(disk.exists(LOGIN) ? "" : "login");
            case "start", "stop" -> program.has(Quirk.NO_COMMANDS) ? Optional.empty() : Optional.of("");
            case "status" -> program.has(Quirk.NO_COMMANDS) ? Optional.empty() : Optional.of(status());
            default -> Optional.empty();
        };
    }

    private String status() {
        Json status = new Json();
        answering()
                .ifPresentOrElse(
                        service -> status.put("running", true)
                                .put("version", service.program().version())
                                .put("pid", service.pid())
                                .put("startId", service.program().has(Quirk.STALE_START_ID) ? 1 : service.born()),
                        () -> status.put("running", false));
        return status.toString();
    }

    private Optional<Task> answering() {
        Optional<Task> service = services().stream()
                .findFirst()
                .filter(task -> !task.isForking())
                .filter(task -> !task.program().has(Quirk.NEVER_READY) && clock.nanos() - task.born() >= MOMENT);
        service.ifPresent(listener);
        return service;
    }

    private void endBy(Task task, long end) {
        tasks.put(
                task.pid(),
                new Task(
                        task.process(),
                        task.file(),
                        task.program(),
                        task.command(),
                        task.born(),
                        Math.min(end, task.end())));
    }

    private Optional<Task> task(ProcessId id) {
        return Optional.ofNullable(live().get(id.pid()))
                .filter(task -> task.process().id().equals(id));
    }
}
