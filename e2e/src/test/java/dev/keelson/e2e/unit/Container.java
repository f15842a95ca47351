package dev.keelson.e2e.unit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keelson.e2e.harness.Job;
import dev.keelson.e2e.harness.Programs;
import dev.keelson.e2e.harness.Result;
import dev.keelson.e2e.harness.Sandbox;
import dev.keelson.e2e.harness.Shell;
import dev.keelson.os.LiveProcess;
import dev.keelson.os.Processes;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** A booted Debian with no network, whose disk is gone when it halts. The site is at /site. */
final class Container implements AutoCloseable {
    private static final Path ROOT = Path.of(System.getenv("HOME"), ".cache/keelson-rigs/debian-systemd");
    private static final String LOGIN = """
            export HOME="$(getent passwd "$1" | cut -d: -f6)" XDG_RUNTIME_DIR="/run/user/$(id -u "$1")" USER="$1"
            export PATH="$HOME/.local/bin:/usr/local/bin:/usr/bin:/usr/sbin" NOTES_RELEASE_URL=file:/site
            cd && exec setpriv --reuid="$1" --regid="$1" --init-groups sh -ec "$2"
            """;

    private final Shell host;
    private final Job boot;
    private final long init;

    Container(Sandbox sandbox, Path site) throws IOException {
        assertThat(ROOT.resolve("usr/bin/systemctl"))
                .as("a Debian root, which .ci/run makes")
                .exists();
        host = sandbox.shell("host").provide("env", "mount", "nsenter", "systemd-nspawn", "unshare");
        boot = host.start(
                "exec unshare -m sh \"$@\"", Programs.built("test-classes/boot.sh") + "", ROOT + "", site + "");
        Sandbox.eventually("systemd starts", () -> !boot.isRunning() || !inits().isEmpty());
        assertThat(boot.isRunning()).as("the container boots").isTrue();
        init = inits().getFirst();
        await("root", "systemctl is-active multi-user.target");
    }

    /** Adds a user who has a manager of their own, and gives the name back. */
    String user(String name) throws IOException {
        run("root", "useradd -m " + name + "; loginctl enable-linger " + name).exits(0);
        await(name, "systemctl --user is-active default.target");
        return name;
    }

    /** Runs a script, which stops at its first failure, in that user's home. */
    Result run(String user, String script) throws IOException {
        return host.run(
                "exec nsenter --all --target \"$1\" /usr/bin/env -i PATH=/usr/bin sh -c \"$2\" sh \"$3\" \"$4\"",
                Long.toString(init),
                LOGIN,
                user,
                script);
    }

    void await(String user, String script) throws IOException {
        Sandbox.eventually(script, () -> run(user, script).exitCode() == 0);
    }

    @Override
    public void close() throws IOException {
        host.run("kill -9 " + init).exits(0);
        boot.result();
    }

    private List<Long> inits() throws IOException {
        List<Long> ours = boot.processes().stream().map(it -> it.id().pid()).toList();
        return Processes.local().list().stream()
                .filter(it -> ours.contains(it.parent()) && it.executable().endsWith("systemd"))
                .map(LiveProcess::id)
                .map(id -> id.pid())
                .toList();
    }
}
