package dev.keelson.installer;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keelson.installer.machine.Interrupts;
import dev.keelson.installer.machine.LocalNetwork;
import dev.keelson.installer.machine.Machine;
import dev.keelson.installer.machine.ShutdownInterrupts;
import dev.keelson.installer.machine.StreamDisplay;
import dev.keelson.installer.request.Arguments;
import dev.keelson.installer.request.Environment;
import dev.keelson.installer.request.Launch;
import dev.keelson.installer.request.Request;
import dev.keelson.installer.voice.Failure;
import dev.keelson.installer.voice.Outcome;
import dev.keelson.installer.voice.Report;
import dev.keelson.installer.voice.Standing;
import dev.keelson.installer.voice.Voice;
import dev.keelson.json.Json;
import dev.keelson.os.Clock;
import dev.keelson.os.Disk;
import dev.keelson.os.Family;
import dev.keelson.os.Halt;
import dev.keelson.os.Processes;
import dev.keelson.os.Terminal;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.concurrent.Executors;

/** The process that the install script launches. Only here is anything printed, and only here does it exit. */
public final class Main {
    /** Added to the exit code, so that the script can tell a verdict from the death of a JVM. */
    private static final int VERDICT = 100;

    /** No verdict: the script is to launch the newer installer whose pins it has been left. */
    private static final int RENEWED = 104;

    private static final int DIED = 70;

    private final PrintStream out = new PrintStream(new FileOutputStream(FileDescriptor.out), true, UTF_8);
    private final StreamDisplay display = new StreamDisplay(
            new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8),
            Boolean.getBoolean("keelson.progress"));
    private final List<String> words;

    private Main(List<String> words) {
        this.words = words;
    }

    public static void main(String[] arguments) {
        Thread.setDefaultUncaughtExceptionHandler(Main::die);
        new Main(List.of(arguments)).run();
    }

    private void run() {
        Interrupts interrupts = ShutdownInterrupts.install(this::end);
        Launch launch = Launch.from(System.getProperties());
        Voice voice = new Voice(launch.product());
        Environment environment = new Environment(
                launch.product(), System.getenv(), Path.of("").toAbsolutePath(), System.getProperty("user.name"));
        try {
            Request request = Arguments.parse(words, environment, launch.run());
            if (request.has(Request.Flag.HELP)) {
                out.println(voice.help(
                        Family.WINDOWS.isHost()
                                ? "& ([scriptblock]::Create((irm " + launch.url() + "/install.ps1)))"
                                : "curl -fsSL " + launch.url() + "/install.sh | sh -s --"));
                Runtime.getRuntime().halt(VERDICT);
            }
            end(new Installer(machine(environment, interrupts), launch, environment, request).run());
        } catch (Renewal.Offered _) {
            Runtime.getRuntime().halt(RENEWED);
        } catch (Failure invalid) {
            end(Report.of(Outcome.of(Arguments.aimOf(words), invalid, Standing.NOTHING), Report.Subject.NONE, voice));
        }
    }

    private Machine machine(Environment environment, Interrupts interrupts) {
        Clock clock = Clock.system();
        return new Machine(
                Disk.local(),
                Processes.local(),
                clock,
                new LocalNetwork(environment.forProduct(), clock),
                environment.isUnattended() ? Optional.empty() : Terminal.find(),
                display,
                interrupts,
                Executors.newCachedThreadPool(),
                new SplittableRandom());
    }

    private void end(Report report) {
        display.clear();
        out.println(words.contains("--json") ? report.into(new Json()) : report.line());
        Halt.now(VERDICT + report.exitCode());
    }

    /** A fault of ours is a crash like any other: the script launches the retry, and that settles. */
    private static void die(Thread thread, Throwable fault) {
        if (System.getenv("KEELSON_DEBUG") != null) {
            fault.printStackTrace(new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8));
        }
        Runtime.getRuntime().halt(DIED);
    }
}
