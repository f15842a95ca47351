package dev.keelson.e2e.windows;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keelson.beacon.Flaw;
import dev.keelson.e2e.harness.Job;
import dev.keelson.e2e.harness.Programs;
import dev.keelson.e2e.harness.Publisher;
import dev.keelson.e2e.harness.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A product's whole life on a Windows runtime that this machine has linked. */
@Tag("rig")
class WineRigTest {
    @AutoClose
    private final Sandbox sandbox = new Sandbox();

    private Publisher publisher;
    private Wine wine;
    private int port;

    @Test
    void aServiceIsInstalledUpgradedRolledBackRecoveredAndRemoved() throws IOException {
        port = Sandbox.freePort();
        publisher = sandbox.publisher(
                "beacon",
                "launcher = ['java', '-XX:TieredStopAtLevel=1', '-Dword=é', '-jar', '{release}/beacon.jar']",
                "[service]\nrun = ['serve']\nhealth = 'http://127.0.0.1:" + port + "/'\nready_timeout = '60s'");
        release("1.0.0", Flaw.NONE);
        publisher.shell().export("JAVA_HOME", Programs.installed("openjdk-24.0.2-linux-64") + "/lib/jvm");
        publisher.keelson("runtime", "add", "windows-x64", Wine.JDK.toString()).exits(0);
        wine = new Wine(sandbox);
        Path state = wine.use(publisher);
        wine.shell().export("WINEPATH", Wine.seen(Wine.JDK.resolve("bin")));
        wine.shell()
                .run("wine reg add 'HKCU\\Environment' /v Path /t REG_EXPAND_SZ /d '%USERPROFILE%\\x' /f")
                .exits(0);

        wine.install().says(0, "Installed beacon 1.0.0. New terminals will find it on PATH.");
        assertThat(wine.userPath()).matches("REG_EXPAND_SZ +\\QC:\\users\\A Person\\bin;%USERPROFILE%\\x\\E");
        assertThat(Files.readString(state.resolve("bootstrap.ps1"))).contains("$pin_state = 'C:\\users\\A Person\\");
        assertThat(state.resolve("user-path.json"))
                .as("the released format")
                .hasContent("{\"format\":1,\"entries\":[\"C:\\\\users\\\\A Person\\\\bin\"]}");
        wine.cmd("beacon --version").result().says(0, "beacon 1.0.0");

        // The service runs through the command, so the command is switched while it runs.
        Job served = wine.cmd("set MOOD=calm&& beacon serve");
        Sandbox.eventually("beacon serves", () -> version().contains("1.0.0") || !served.isRunning());
        assertThat(served.isRunning())
                .as("beacon runs, and has said: %s", served.allSoFar())
                .isTrue();
        release("1.1.0", Flaw.NONE);
        wine.install().says(0, "Upgraded 1.0.0 → 1.1.0. It is running.");
        assertThat(version()).contains("1.1.0");
        assertThat(Files.readAllLines(data("environment"))).contains("MOOD=calm");
        assertThat(served.result().output()).isEmpty();

        release("1.2.0", Flaw.CRASHES);
        wine.install("--json").coded(1, "readback_failed");
        assertThat(version()).contains("1.1.0");

        release("1.3.0", Flaw.NEVER_READY);
        Job upgrade = wine.startInstall();
        Sandbox.eventually(
                "1.3.0 starts", () -> Files.readAllLines(data("starts")).contains("1.3.0"));
        upgrade.signal("KILL").result();
        publisher.goOffline();
        wine.install("status").says(0, "beacon 1.1.0 is installed and running.");
        assertThat(Files.readAllLines(data("starts")))
                .containsExactly("1.0.0", "1.1.0", "1.2.0", "1.1.0", "1.3.0", "1.1.0");

        wine.install("uninstall").says(0, "Removed beacon 1.1.0. Your data was not touched.");
        assertThat(version()).isEmpty();
        assertThat(wine.userPath()).matches("REG_EXPAND_SZ +\\Q%USERPROFILE%\\x\\E");
        assertThat(wine.drive().resolve("users/A Person/bin")).isEmptyDirectory();
    }

    private void release(String version, Flaw flaw) throws IOException {
        Path build = sandbox.directory();
        Files.copy(Programs.built("beacon.jar"), build.resolve("beacon.jar"));
        Files.write(build.resolve("beacon.properties"), List.of("version=" + version, "port=" + port, "flaw=" + flaw));
        publisher
                .keelson("release", version, "--artifact", "windows-x64=" + build)
                .exits(0);
    }

    private String version() throws IOException {
        return wine.shell().run("curl -fs http://127.0.0.1:" + port).output();
    }

    private Path data(String name) {
        return wine.shell().home().resolve(".beacon").resolve(name);
    }
}
