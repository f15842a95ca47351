package dev.keelson.bench;

import dev.keelson.os.Command;
import dev.keelson.os.Exit;
import dev.keelson.os.LiveProcess;
import dev.keelson.os.Processes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A throwaway home, and a shell in it. */
record Account(Path home, Map<String, String> variables) {
    static final Processes PROCESSES = Processes.local();

    Account(Path home) {
        this(home, Map.of());
    }

    static Account in(Path parent) throws IOException {
        Path home = Files.createTempDirectory(parent, "home");
        Files.createDirectories(home.resolve(".local/bin"));
        return new Account(home);
    }

    /** The same account, with one more variable in its environment. */
    Account with(String name, String value) {
        Map<String, String> more = new HashMap<>(variables);
        more.put(name, value);
        return new Account(home, more);
    }

    /** Runs a script, which must succeed, and gives its output. */
    String run(String script) throws IOException {
        Exit exit =
                PROCESSES.run(new Command(List.of("sh", "-ec", script), home, environment()), Duration.ofMinutes(10));
        if (exit instanceof Exit.Finished finished && finished.code() == 0) {
            return finished.output().strip();
        }
        throw new IOException(script + ": " + exit);
    }

    /** Starts a program, and leaves its input and output to the caller. Its errors go to this process's. */
    Process start(String... words) throws IOException {
        ProcessBuilder builder =
                new ProcessBuilder(words).directory(home.toFile()).redirectError(ProcessBuilder.Redirect.INHERIT);
        builder.environment().clear();
        builder.environment().putAll(environment());
        return builder.start();
    }

    /** Waits for the class caches that any account beside this one is making, and flushes earlier writes. */
    void settle() throws IOException {
        run("while pgrep -f \"^${HOME%/*}/.*CacheMaker\" >/dev/null; do sleep 0.1; done; sync -f .");
    }

    /** In milliseconds. No run pays for what an earlier one has left to do. */
    double time(String script) throws IOException {
        settle();
        long start = System.nanoTime();
        run(script);
        return (System.nanoTime() - start) / 1e6;
    }

    /** The installer's largest resident set, in MB. The kernel keeps that mark, so only its last moments can be missed. */
    double peak(String script) throws IOException {
        settle();
        String watch = """
                (%s >/dev/null) &
                until java=$(pgrep -of "^$HOME/.*/bin/java"); do kill -0 $!; done
                while now=$(grep -s VmHWM "/proc/$java/status"); do mark=$now; done
                wait $!
                echo "$mark"
                """.formatted(script);
        return Long.parseLong(run(watch).replaceAll("\\D", "")) * 1024 / 1e6;
    }

    /** Ends all that runs with a home in this one. */
    void killAll() throws IOException {
        for (LiveProcess process : PROCESSES.list()) {
            String itsHome =
                    PROCESSES.environmentOf(process.id()).orElse(Map.of()).getOrDefault("HOME", "");
            if (Path.of(itsHome).startsWith(home)) {
                PROCESSES.signal(process.id(), Processes.Signal.KILL);
            }
        }
    }

    private Map<String, String> environment() {
        Map<String, String> all = new HashMap<>(Map.of(
                "HOME",
                home.toString(),
                "PATH",
                home + "/.local/bin:" + Path.of("../target/keelson/bin").toAbsolutePath() + ":/usr/bin:/bin",
                "JAVA_HOME",
                System.getProperty("java.home"),
                "CI",
                "1"));
        all.putAll(variables);
        return all;
    }
}
