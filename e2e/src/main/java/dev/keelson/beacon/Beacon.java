package dev.keelson.beacon;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Properties;
import java.util.concurrent.locks.LockSupport;

/**
 * The command. {@code beacon.properties}, beside the jar, gives the version and optionally a port and a {@link Flaw}.
 * Every service that starts adds its version to {@code ~/.beacon/starts}.
 */
final class Beacon {
    private final Path jar = Path.of(System.getProperty("java.class.path")).toAbsolutePath();
    private final Path data = Path.of(System.getenv().getOrDefault("BEACON_HOME", System.getenv("HOME")), ".beacon");
    private final String version;
    private final int port;
    private final Flaw flaw;

    private Beacon() throws IOException {
        Properties release = new Properties();
        try (InputStream in = Files.newInputStream(jar.resolveSibling("beacon.properties"))) {
            release.load(in);
        }
        version = release.getProperty("version", "0.0.0");
        port = Integer.parseInt(release.getProperty("port", "0"));
        flaw = Flaw.valueOf(release.getProperty("flaw", "NONE"));
    }

    public static void main(String[] arguments) throws IOException {
        Beacon beacon = new Beacon();
        switch (arguments.length == 0 ? "" : arguments[0]) {
            case "--version" -> System.out.println("beacon " + beacon.version);
            case "serve" -> beacon.serve();
            default -> {
                System.err.println("usage: beacon --version | serve");
                System.exit(2);
            }
        }
    }

    private void serve() throws IOException {
        Files.writeString(Files.createDirectories(data).resolve("starts"), version + "\n", CREATE, APPEND);
        Files.write(
                data.resolve("environment"),
                System.getenv().entrySet().stream().map(Object::toString).toList());
        switch (flaw) {
            case CRASHES -> System.exit(1);
            case NEVER_READY -> hang();
            case WILL_NOT_STOP -> Runtime.getRuntime().addShutdownHook(new Thread(Beacon::hang));
            case NONE, CRASHES_ONCE_READY -> {}
        }
        HttpServer server =
                HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), port), 0, "/", this::answer);
        server.start();
        Files.writeString(
                data.resolve("url"), "http://127.0.0.1:" + server.getAddress().getPort());
    }

    private void answer(HttpExchange exchange) throws IOException {
        byte[] status = ("{\"version\":\"" + version + "\"}").getBytes(UTF_8);
        try (exchange) {
            exchange.sendResponseHeaders(200, status.length);
            exchange.getResponseBody().write(status);
        }
        if (flaw == Flaw.CRASHES_ONCE_READY) {
            System.exit(0);
        }
    }

    private static void hang() {
        while (true) {
            LockSupport.park();
        }
    }
}
