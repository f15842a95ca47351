package dev.keelson.e2e.harness;

import com.sun.net.httpserver.Filter;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.SimpleFileServer;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicLong;

/** Someone who runs the {@code keelson} command, and their web host. */
public final class Publisher {
    private final Shell shell;
    private final String product;
    private final HttpServer server;
    private final String url;
    private final AtomicLong bytesServed = new AtomicLong();

    Publisher(Shell shell, Path distribution, String product, String toml) throws IOException {
        this.shell = shell.provide("readlink").provide("keelson", distribution.resolve("bin/keelson"));
        shell.export("KEELSON_QUICK_PACKING", "1");
        this.product = product;
        server = HttpServer.create(
                new InetSocketAddress(InetAddress.getLoopbackAddress(), 0),
                0,
                "/",
                SimpleFileServer.createFileHandler(Files.createDirectory(site())),
                Filter.beforeHandler("counts", this::count));
        server.setExecutor(Thread::startVirtualThread);
        server.start();
        url = "http://127.0.0.1:" + server.getAddress().getPort();
        Files.writeString(
                shell.home().resolve("keelson.toml"), "name = \"%s\"\nurl = \"%s\"\n%s".formatted(product, url, toml));
        keelson("keys", "create").exits(0);
    }

    public Shell shell() {
        return shell;
    }

    public String product() {
        return product;
    }

    public String url() {
        return url;
    }

    public Path site() {
        return shell.home().resolve("site");
    }

    public Result keelson(String... arguments) throws IOException {
        return shell.run("keelson \"$@\"", arguments);
    }

    /** Releases a build for this machine's platform on the stable channel. */
    public void release(String version, Path artifact) throws IOException {
        keelson("release", version, "--artifact", Programs.PLATFORM + "=" + artifact)
                .exits(0);
    }

    /** The sizes of all the files that were asked of the host, which sends each whole. */
    public long bytesServed() {
        return bytesServed.get();
    }

    public void goOffline() {
        server.stop(0);
    }

    private void count(HttpExchange exchange) {
        bytesServed.addAndGet(new File(site().toFile(), exchange.getRequestURI().getPath()).length());
    }
}
