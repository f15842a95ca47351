package dev.keelson.e2e.field;

import dev.keelson.e2e.harness.Machine;
import dev.keelson.e2e.harness.Result;
import java.io.IOException;

/**
 * A machine's own view of the filesystem. Each run has a private mount namespace, which ends with it.
 *
 * @param setup commands for root, which run in the home directory
 */
record Mounts(Machine machine, String setup) {
    Result install() throws IOException {
        return run("install");
    }

    /** Runs a script, in which {@code install} stands for {@code curl | sh}. */
    Result run(String script) throws IOException {
        String inside = """
                PATH=/usr/sbin:/usr/bin /bin/sh -ec "$1" && cd || exit 99
                install() { curl -fsSL %s/install.sh | sh -s -- "$@"; }
                eval "$2"
                """.formatted(machine.publisher().url());
        return machine.shell()
                .provide("unshare")
                .run("unshare --mount --propagation private sh -c \"$@\"", inside, "sh", setup, script);
    }
}
