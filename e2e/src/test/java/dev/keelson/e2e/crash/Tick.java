package dev.keelson.e2e.crash;

import static dev.keelson.e2e.harness.Sandbox.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.keelson.e2e.harness.Machine;
import dev.keelson.e2e.harness.Publisher;
import dev.keelson.e2e.harness.Result;
import dev.keelson.e2e.harness.Sandbox;
import dev.keelson.e2e.harness.Shell;
import dev.keelson.json.Json;
import dev.keelson.os.LiveProcess;
import dev.keelson.os.Processes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A machine that tick is installed on, and the rules that it must obey. */
final class Tick {
    static final String OLD = "1.0.0";
    static final String NEW = "2.0.0";
    static final String UPGRADED = "Upgraded 1.0.0 → 2.0.0. It is running.";

    private final Machine machine;
    private final Path run;

    Tick(Sandbox sandbox, Publisher publisher) throws IOException {
        machine = sandbox.machine(publisher);
        run = sandbox.directory();
        shell().provide("flock", "mkfifo", "setsid", "sleep").export("TICK_RUN", run.toString());
        shell().run("mkfifo \"$TICK_RUN/never\" && : >\"$TICK_RUN/events\"").exits(0);
    }

    Machine machine() {
        return machine;
    }

    Shell shell() {
        return machine.shell();
    }

    /** Installs the old version, sets it up and starts it. */
    void runOldVersion() throws IOException {
        machine.install("--version", OLD).exits(0);
        Files.writeString(personsData(), "mine\n");
        machine.product("start").exits(0);
    }

    /** Notes all of the home but the kits, which are large and which no upgrade here changes. */
    void snapshot() throws IOException {
        shell().run("tar -cf \"$TICK_RUN/snapshot\" --exclude=kit --exclude=bootstrap .")
                .exits(0);
    }

    /** Goes back to the snapshot, with the old version running. */
    void restore() throws IOException {
        killEverything();
        shell().run("""
                set -e
                find .local/bin .local/share/tick-install -mindepth 1 -maxdepth 1 ! -name kit ! -name bootstrap \\
                    -exec rm -rf {} +
                tar -xf "$TICK_RUN/snapshot"
                : >"$TICK_RUN/events"
                tick start
                """).exits(0);
    }

    void killEverything() throws IOException {
        eventually("the machine's processes end", () -> {
            List<LiveProcess> left = shell().processes();
            for (LiveProcess process : left) {
                Processes.local().signal(process.id(), Processes.Signal.KILL);
            }
            return left.isEmpty();
        });
    }

    /** The next time that this command of tick's runs, it kills the installer and takes a second to go on. */
    void outliveTheInstallerIn(String command) throws IOException {
        Files.createFile(run.resolve("outlive-" + command));
    }

    /** What tick has done, in order: {@code start V}, {@code stop V}, {@code overlap V} and {@code login}. */
    List<String> events() throws IOException {
        return Files.readAllLines(run.resolve("events"));
    }

    /** The version of the service, if one runs. */
    Optional<String> serving() throws IOException {
        return Optional.ofNullable(machine.product("status").exits(0).json().textOrNull("version"));
    }

    List<Json> receipts() throws IOException {
        List<Json> receipts = new ArrayList<>();
        for (String name : namesIn("receipts")) {
            if (!name.startsWith(".")) {
                receipts.add(Json.parse(
                        Files.readAllBytes(machine.state().resolve("receipts").resolve(name))));
            }
        }
        return receipts;
    }

    /** Holds that the command is one whole version, the person's data is there, and no two services ever ran at once. */
    String wholeVersion() throws IOException {
        String version = machine.product("--version").exits(0).line().replace("tick ", "");
        assertThat(version).isIn(OLD, NEW);
        Path program = Path.of(machine.product("where").exits(0).line());
        assertThat(program).hasContent(TickSite.script(version));
        assertThat(program.resolveSibling("../data")).hasBinaryContent(TickSite.data(version));
        assertThat(personsData()).hasContent("mine");
        assertThat(events()).noneMatch(event -> event.startsWith("overlap"));
        return version;
    }

    /** Holds that this run ended on the new version, told the truth about the service, and left nothing behind. */
    void assertConverged(Result result, boolean mustRun) throws IOException {
        assertThat(wholeVersion()).as("after %s", result.exits(0)).isEqualTo(NEW);
        boolean running = result.line().endsWith(" It is running.");
        assertThat(running || !mustRun).as("the service runs after %s", result).isTrue();
        assertThat(result.line()).containsAnyOf("Upgraded 1.0.0 → 2.0.0.", "tick 2.0.0 is up to date.");
        assertThat(serving()).isEqualTo(running ? Optional.of(NEW) : Optional.empty());
        assertThat(shell().processes()).hasSize(running ? 1 : 0);
        assertThat(namesIn("releases")).singleElement().asString().startsWith(NEW);
        assertThat(namesIn("transaction")).doesNotContain("journal", "experiment");
        assertThat(namesIn(".")).doesNotContain("operation.json", "running.json", "repair");
    }

    private List<String> namesIn(String directory) throws IOException {
        try (Stream<Path> entries = Files.list(machine.state().resolve(directory))) {
            return entries.map(entry -> entry.getFileName().toString()).toList();
        }
    }

    private Path personsData() {
        return machine.home().resolve(".tick");
    }
}
