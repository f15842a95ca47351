package dev.keelson.e2e.harness;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import dev.keelson.os.Clock;
import dev.keelson.os.Disk;
import dev.keelson.os.Processes;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;

/** A throwaway directory. Closing it ends the processes whose home is inside it, and no others. */
public final class Sandbox implements AutoCloseable {
    /** Generous, because it only ever delays a failure. */
    public static final Duration PATIENCE = Duration.ofMinutes(10);

    static final Processes PROCESSES = Processes.local();

    /** Runs that share a machine start far apart. */
    private static final AtomicInteger PORTS =
            new AtomicInteger(10_000 + (int) (ProcessHandle.current().pid() % 20) * 1_000);

    private final Path root;
    private final List<Shell> shells = new CopyOnWriteArrayList<>();
    private final List<Publisher> publishers = new CopyOnWriteArrayList<>();
    private final List<HttpServer> servers = new CopyOnWriteArrayList<>();

    public Sandbox() {
        try {
            root = Files.createTempDirectory("keelson-e2e").toRealPath();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A publisher with keys and a served site, whose keelson.toml is the name, the url and these lines. */
    public Publisher publisher(String product, String... toml) throws IOException {
        return publisher(Kits.distribution(), product, toml);
    }

    public Publisher publisher(Path distribution, String product, String... toml) throws IOException {
        Publisher publisher = new Publisher(shell("publisher"), distribution, product, String.join("\n", toml));
        publishers.add(publisher);
        return publisher;
    }

    public Machine machine(Publisher publisher) throws IOException {
        return machine(publisher, "person");
    }

    public Machine machine(Publisher publisher, String homeName) throws IOException {
        return new Machine(shell(homeName), publisher);
    }

    /** The address of a new web server on loopback. */
    public String serve(HttpHandler handler) throws IOException {
        HttpServer server =
                HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0, "/", handler);
        servers.add(server);
        server.start();
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    /** A new empty directory. */
    public Path directory() throws IOException {
        return Files.createTempDirectory(root, "");
    }

    /** A shell in a new home. */
    public Shell shell(String homeName) throws IOException {
        Shell shell = new Shell(directory(), homeName);
        shells.add(shell);
        return shell;
    }

    /** A port that stays free until the test uses it, since it is below those that the OS hands out. */
    public static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(PORTS.incrementAndGet(), 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        } catch (BindException taken) {
            return freePort();
        }
    }

    public static void eventually(String what, Clock.Condition condition) throws IOException {
        assertThat(Clock.system().await(PATIENCE, condition)).as(what).isTrue();
    }

    @Override
    public void close() throws IOException {
        publishers.forEach(Publisher::goOffline);
        servers.forEach(server -> server.stop(0));
        for (Shell shell : shells) {
            shell.killAll();
        }
        Disk.local().deleteTree(root);
    }
}
