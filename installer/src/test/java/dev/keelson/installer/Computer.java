package dev.keelson.installer;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keelson.fakedisk.Crash;
import dev.keelson.fakedisk.FakeDisk;
import dev.keelson.fakedisk.Hook;
import dev.keelson.installer.fake.FakeConsole;
import dev.keelson.installer.fake.FakeCopier;
import dev.keelson.installer.fake.FakeFleet;
import dev.keelson.installer.fake.FakeNetwork;
import dev.keelson.installer.fake.FakeProcesses;
import dev.keelson.installer.fake.FakeSite;
import dev.keelson.installer.fake.FakeTerminal;
import dev.keelson.installer.fake.Program;
import dev.keelson.installer.fake.VirtualClock;
import dev.keelson.installer.model.Arguments;
import dev.keelson.installer.model.Ending;
import dev.keelson.installer.model.Report;
import dev.keelson.installer.model.Request;
import dev.keelson.installer.platform.Environment;
import dev.keelson.installer.platform.Launch;
import dev.keelson.installer.platform.Machine;
import dev.keelson.installer.platform.OperatingSystem;
import dev.keelson.json.Json;
import dev.keelson.net.ConsoleLink;
import dev.keelson.os.Command;
import dev.keelson.os.Disk;
import dev.keelson.os.Terminal;
import dev.keelson.release.Platform;
import dev.keelson.transaction.Receipts;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.concurrent.Executor;
import java.util.function.UnaryOperator;

/**
 * A person's computer, all in memory, on which the real installer runs in about a millisecond.
 *
 * <pre>
 * Computer computer = new Computer().publish(Program.of("2.2.1", Shape.DAEMON));
 * computer.run();
 * computer.startService();
 * computer.publish(Program.of("2.3.0", Shape.DAEMON, Quirk.CRASHES));
 * assertThat(computer.run().outcome()).isEqualTo(ROLLED_BACK);
 * assertThat(computer.running()).containsExactly("2.2.1");
 * </pre>
 */
final class Computer {
    static final Path HOME = Path.of("/home/me");
    static final Path COMMAND = HOME.resolve(".local/bin/notes");
    static final Path STATE = HOME.resolve(".local/share/notes-install");
    static final Path PROFILE = HOME.resolve(".profile");

    private static final String KIT = "a".repeat(64);

    final FakeDisk disk;
    final FakeSite site;
    final FakeFleet fleet;
    final VirtualClock clock = new VirtualClock();
    final FakeProcesses processes;
    final Map<String, String> variables = new HashMap<>();

    /** The content of each file that the person has written into a release. */
    final Set<String> own = new TreeSet<>();

    boolean online = true;

    /** Where the next run finds the home. It is {@link #HOME} again before any check. */
    private Path home = HOME;

    /** The disk as the installer is given it. */
    UnaryOperator<Disk> wrapper = UnaryOperator.identity();

    /** Seeds the names that the next run chooses. */
    int launches;

    /** Of the latest run. */
    FakeConsole console = new FakeConsole();

    private Optional<Terminal> person = Optional.empty();

    /** It has a home and a shell, nobody is at it, and nothing is published yet. */
    Computer() throws IOException {
        disk = new FakeDisk();
        site = new FakeSite();
        fleet = new FakeFleet();
        processes = new FakeProcesses(disk, clock);
        variables.putAll(Map.of("HOME", HOME.toString(), "PATH", "/bin", "SHELL", "/bin/sh"));
        disk.ensureDirectory(HOME, 0755);
        write(Path.of("/bin/sh"), "a shell", 0755);
    }

    /** An independent computer in the same state, with the same site and nobody at it. */
    Computer(Computer other) {
        disk = other.disk.copy();
        site = other.site;
        fleet = other.fleet;
        clock.sleep(Duration.ofNanos(other.clock.nanos()));
        processes = other.processes.copy(disk, clock);
        variables.putAll(other.variables);
        own.addAll(other.own);
        online = other.online;
        wrapper = other.wrapper;
        launches = other.launches;
    }

    Computer publish(Program program) throws IOException {
        site.publish(program);
        return this;
    }

    /** From now on runs are attended, by a person who gives these answers. */
    FakeTerminal attend(String... answers) {
        FakeTerminal terminal = new FakeTerminal(disk, List.of(answers));
        person = Optional.of(terminal);
        return terminal;
    }

    /** Runs the install script with these arguments, under a new id unless NOTES_OPERATION_ID names one. */
    Report run(String... words) throws IOException {
        return launch("run-" + launches, false, Hook.NONE, words).orElseThrow();
    }

    /**
     * One launch of the installer by the script, with a hook around each of its effects.
     *
     * @return empty if the hook killed it
     */
    Optional<Report> launch(String id, boolean retry, Hook hook, String... words) throws IOException {
        return launch(id, retry, hook, fleet, Runnable::run, words).map(Report.class::cast);
    }

    /** Runs the agent until it ends. Its polls go to these workers, and its calls over this transport. */
    void runAgent(ConsoleLink.Transport transport, Executor workers, Hook hook) throws IOException {
        launch("agent", false, hook, transport, workers, "agent");
    }

    private Optional<Ending> launch(
            String id, boolean retry, Hook hook, ConsoleLink.Transport transport, Executor workers, String... words)
            throws IOException {
        fetchKit();
        console = new FakeConsole();
        Environment environment = new Environment(OperatingSystem.ofHost(), "notes", variables, home, "me");
        Request request = Arguments.parse(List.of(words), environment, id);
        Launch launch = new Launch(
                "notes",
                URI.create("https://notes.example"),
                FakeSite.rootKey(),
                home.resolve(HOME.relativize(STATE)),
                Platform.LINUX_X64,
                1,
                "installer any " + KIT + " 3",
                List.of(KIT),
                !online && !retry,
                id,
                retry);
        Disk given = wrapper.apply(disk);
        Machine machine = new Machine(
                given,
                new FakeCopier(given),
                processes,
                clock,
                new FakeNetwork(site, online, processes, transport, clock),
                environment.isUnattended() ? Optional.empty() : person,
                console,
                () -> Optional.of(FakeSite::decode),
                workers,
                new SplittableRandom(++launches));
        disk.hook((effect, step) -> (processes.isActing() ? Hook.NONE : hook).around(effect, step));
        try {
            return Optional.of(new Assembly(machine, console, launch, environment, request).run());
        } catch (Crash _) {
            return Optional.empty();
        } finally {
            disk.kill();
        }
    }

    /** Runs the install script while the home has another name, and then gives it back its own. */
    void runInHomeNamed(String name) throws IOException {
        moveHome(HOME.resolveSibling(name));
        run();
        moveHome(HOME);
    }

    private void moveHome(Path to) throws IOException {
        disk.rename(home, to);
        disk.syncDirectory(Disk.parentOf(to));
        home = to;
        variables.put("HOME", to.toString());
    }

    /** Starts the service as a person would, from their home and with their variables, and waits until it is up. */
    void startService(String... arguments) throws IOException {
        List<String> words = new ArrayList<>(List.of(COMMAND.toString(), "serve"));
        words.addAll(List.of(arguments));
        processes.detach(new Command(words, HOME, Map.copyOf(variables)), Path.of("/dev/null"));
        clock.sleep(Duration.ofSeconds(1));
    }

    /** Ends every process, and loses the part of what was not synced that the seed chooses. */
    void cutPower(long seed) throws IOException {
        disk.cutPower(seed);
        processes.reboot();
        processes.systemd().boot();
    }

    /** It has systemd from now on. */
    Computer withSystemd() throws IOException {
        processes.systemd().install();
        return this;
    }

    /** The version that typing the command would run. Empty when it is missing, not the product, or not whole. */
    Optional<String> installed() throws IOException {
        return processes.programAt(COMMAND).map(Program::version);
    }

    /** Whether the command runs nothing, because the data suits no version yet. */
    boolean isClosed(Path command) throws IOException {
        return read(command)
                .filter(text -> text.contains("in the middle of an upgrade"))
                .isPresent();
    }

    /** A path in the release that the command leads to. */
    Path inRelease(String path) throws IOException {
        return processes.resolve(COMMAND).orElseThrow().resolveSibling(path);
    }

    /** The version of each live service. */
    List<String> running() {
        return processes.services().stream()
                .map(task -> task.program().version())
                .toList();
    }

    Optional<Json> receipt(String id) throws IOException {
        Optional<byte[]> bytes = new Receipts(disk, STATE).find(id);
        return bytes.isEmpty() ? Optional.empty() : Optional.of(Json.parse(bytes.get()));
    }

    Optional<String> read(Path file) throws IOException {
        return disk.read(file).map(bytes -> new String(bytes, UTF_8));
    }

    /** Adds or changes a file in the release that is in use, as its owner would. */
    Computer edit(String path) throws IOException {
        String text = "the person's " + path;
        Path file = inRelease(path);
        disk.ensureDirectory(Disk.parentOf(file), 0755);
        write(disk.realPath(Disk.parentOf(file)).resolve(file.getFileName()), text, 0644);
        own.add(text);
        return this;
    }

    /** Durably, with the directories that it needs. */
    void write(Path file, String text, int mode) throws IOException {
        disk.ensureDirectory(Disk.parentOf(file), 0755);
        disk.replace(file, text.getBytes(UTF_8), mode);
    }

    /** The script's own work, of which it syncs nothing. */
    private void fetchKit() throws IOException {
        Path mark =
                home.resolve(HOME.relativize(STATE)).resolve("kit").resolve(KIT).resolve(".ok");
        if (online && !disk.exists(mark)) {
            Path directory = mark.getRoot();
            for (Path name : mark.resolveSibling("cache")) {
                directory = directory.resolve(name);
                if (!disk.exists(directory)) {
                    disk.createDirectory(directory, Disk.PRIVATE_DIRECTORY);
                }
            }
            disk.create(mark, Disk.PRIVATE_FILE).close();
        }
    }
}
