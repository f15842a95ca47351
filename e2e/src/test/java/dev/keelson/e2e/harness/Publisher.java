package dev.keelson.e2e.harness;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Someone who runs the {@code keelson} command, and serves the site with it. */
public final class Publisher {
    private final Shell shell;
    private final String product;
    private final Job server;
    private final String url;

    Publisher(Shell shell, Path distribution, String product, String toml) throws IOException {
        this.shell = shell.provide("readlink").provide("keelson", distribution.resolve("bin/keelson"));
        this.product = product;
        server = shell.start("keelson serve --port 0");
        Sandbox.eventually("the site is served", () -> server.outputSoFar().endsWith("\n") || !server.isRunning());
        String line = server.isRunning()
                ? server.outputSoFar()
                : server.result().exits(0).output();
        url = line.substring(line.indexOf("http://")).strip();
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

    public void goOffline() throws IOException {
        server.signal("KILL").result();
    }
}
