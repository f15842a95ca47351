package dev.keelson.e2e.console;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.keelson.e2e.harness.Machine;
import dev.keelson.e2e.harness.Programs;
import dev.keelson.e2e.harness.Publisher;
import dev.keelson.e2e.harness.Sandbox;
import dev.keelson.os.LiveProcess;
import dev.keelson.os.Processes;
import dev.keelson.os.Processes.Signal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * The system's BusyBox as a product, whose service is its web server. It knows nothing of Keelson, and takes far less
 * time to publish and to start than Caddy. Its releases differ only in the version that is written in the binary.
 */
record BusyBox(Sandbox sandbox, Publisher publisher) {
    static final String OLD = "1.35.0";
    static final String GOOD = "1.36.0";
    static final String BAD = "1.37.0";
    static final String PRERELEASE =
            "2.0.0-nightly." + "0123456789abcdef".repeat(6).substring(10);

    /** One real machine, and its owner. */
    record Host(Machine machine, String name, int port) {
        /** Runs what the enrolment page gives, with the name added as the page says. */
        void run(String commands) throws IOException {
            machine.shell().run(commands + " --name \"$1\"", name).exits(0);
        }

        void serve() throws IOException {
            machine.shell()
                    .run("setsid -f busybox httpd -f -p 127.0.0.1:" + port + " >/dev/null 2>&1")
                    .exits(0);
            Sandbox.eventually(name + " serves", this::serves);
        }

        void assertServes(String version) throws IOException {
            assertThat(serves()).as("%s serves", name).isTrue();
            assertThat(machine.product("--help").output()).startsWith("BusyBox v" + version);
        }

        void killService() throws IOException {
            for (LiveProcess process : machine.shell().processes()) {
                if (process.executable().endsWith("busybox")) {
                    Processes.local().signal(process.id(), Signal.KILL);
                }
            }
        }

        private boolean serves() throws IOException {
            return machine.shell().run("curl -sS http://127.0.0.1:" + port).exitCode() == 0;
        }
    }

    static BusyBox in(Sandbox sandbox) throws IOException {
        return new BusyBox(sandbox, sandbox.publisher("busybox", """
                [version]
                args = ["--help"]
                [service]
                run = ["httpd", "-f"]
                """));
    }

    void release(String version) throws IOException {
        String binary = Files.readString(Programs.onPath("busybox"), ISO_8859_1);
        Path build = sandbox.directory().resolve("busybox");
        Files.writeString(build, binary.replaceAll("BusyBox v1\\.\\d\\d\\.\\d", "BusyBox v" + version), ISO_8859_1)
                .toFile()
                .setExecutable(true);
        publisher.release(version, build);
    }

    /** No machine installs it, and its version is too long for the binary, so a script stands in. */
    void releasePrerelease() throws IOException {
        Path build = Files.writeString(sandbox.directory().resolve("busybox"), "#!/bin/sh\necho " + PRERELEASE + "\n");
        build.toFile().setExecutable(true);
        publisher
                .keelson("release", PRERELEASE, "--channel", "beta", "--artifact", Programs.PLATFORM + "=" + build)
                .exits(0);
    }

    Host host(String name, Path authority) throws IOException {
        Machine machine = sandbox.machine(publisher).prepared();
        machine.shell().provide("setsid").export("SSL_CERT_FILE", authority.toString());
        return new Host(machine, name, Sandbox.freePort());
    }
}
