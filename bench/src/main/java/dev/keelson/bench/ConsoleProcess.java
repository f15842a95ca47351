package dev.keelson.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;

/** A real console on a port of its own. It dies with the thread that started it, so only the main thread may use it. */
final class ConsoleProcess implements AutoCloseable {
    private final Account host;
    private final int port;
    private Process process;
    private double earlierPeak;

    private ConsoleProcess(Account host, int port) throws IOException {
        this.host = host;
        this.port = port;
        process = start();
    }

    /** Starts one, and waits until it has printed its address. */
    static ConsoleProcess listening(Account host, int port) throws IOException {
        ConsoleProcess console = new ConsoleProcess(host, port);
        host.run("""
                until grep -qs 'http://.*:%1$d' %1$d.log; do
                    kill -0 %2$d || { cat %1$d.log; exit 1; }
                    sleep 0.1
                done
                """.formatted(port, console.process.pid()));
        return console;
    }

    int port() {
        return port;
    }

    List<ProcessHandle> processes() {
        return List.of(process.toHandle());
    }

    /** Sends SIGKILL, and starts it again at once, as a service manager would. Gives the time of the kill. */
    long killAndRestart() throws IOException {
        earlierPeak = peak();
        long killedAt = System.currentTimeMillis();
        close();
        process = start();
        return killedAt;
    }

    void requireAlive() throws IOException {
        if (!process.isAlive()) {
            throw new IOException("the console on port " + port + " has ended with " + process.exitValue());
        }
    }

    /** Its largest resident set in MB, before or after a restart. */
    double peak() throws IOException {
        requireAlive();
        return Math.max(earlierPeak, Usage.peak(process.toHandle()));
    }

    /** The end of what it has printed. */
    String lastWords() throws IOException {
        List<String> lines = Files.readAllLines(host.home().resolve(port + ".log"));
        return String.join("\n", lines.subList(Math.max(0, lines.size() - 40), lines.size()));
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }

    /** Linux shares the processors out by session, so with one of its own it gets the share that a service would. */
    private Process start() throws IOException {
        return host.start(
                "sh",
                "-c",
                "exec setsid setpriv --pdeathsig KILL keelson console --port %1$d >>%1$d.log 2>&1".formatted(port));
    }
}
