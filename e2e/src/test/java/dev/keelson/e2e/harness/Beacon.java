package dev.keelson.e2e.harness;

import dev.keelson.beacon.Flaw;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The beacon service, with its publisher and one machine. It names its Java by path, so PATH needs none. */
public final class Beacon {
    private final Sandbox sandbox;
    private final int port = Sandbox.freePort();
    private final Machine machine;

    /** @param service more lines for the {@code [service]} table */
    public Beacon(Sandbox sandbox, String... service) throws IOException {
        this.sandbox = sandbox;
        String commands = "run = ['serve']\nhealth = 'http://127.0.0.1:%d/'".formatted(port);
        String launcher = "launcher = ['%s/bin/java', '-jar', '{release}/beacon.jar']".formatted(Programs.JDK);
        machine = sandbox.machine(
                        sandbox.publisher("beacon", launcher, "[service]", commands, String.join("\n", service)))
                .prepared();
    }

    public Machine machine() {
        return machine;
    }

    public void release(String version, Flaw flaw) throws IOException {
        Path build = sandbox.directory();
        Files.copy(Programs.built("beacon.jar"), build.resolve("beacon.jar"));
        Files.write(build.resolve("beacon.properties"), List.of("version=" + version, "port=" + port, "flaw=" + flaw));
        machine.publisher().release(version, build);
    }

    /** Releases and installs a version, and starts it as a person would. */
    public void running(String version, Flaw flaw) throws IOException {
        release(version, flaw);
        machine.install().exits(0);
        machine.shell().provide("setsid").run("setsid -f beacon serve").exits(0);
        Sandbox.eventually("beacon answers", () -> Files.exists(data("url")));
    }

    /** The version that answers on the port. */
    public String servedVersion() throws IOException {
        return machine.shell()
                .run("curl -fsS http://127.0.0.1:" + port)
                .exits(0)
                .json()
                .text("version");
    }

    /** The version of each service that has ever started, in order. */
    public List<String> starts() throws IOException {
        return Files.exists(data("starts")) ? Files.readAllLines(data("starts")) : List.of();
    }

    /** The last service's environment, as {@code NAME=value}. */
    public List<String> environment() throws IOException {
        return Files.readAllLines(data("environment"));
    }

    private Path data(String name) {
        return machine.home().resolve(".beacon").resolve(name);
    }
}
