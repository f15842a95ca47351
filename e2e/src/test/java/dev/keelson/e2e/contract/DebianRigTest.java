package dev.keelson.e2e.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keelson.e2e.harness.Machine;
import dev.keelson.e2e.harness.Programs;
import dev.keelson.e2e.harness.Publisher;
import dev.keelson.e2e.harness.Result;
import dev.keelson.e2e.harness.Sandbox;
import java.io.IOException;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Needs Debian's maven package, whose command is a link through the alternatives. */
@Tag("rig")
class DebianRigTest {
    @AutoClose
    private final Sandbox sandbox = new Sandbox();

    @Test
    void debiansMavenHoldsTheRunAndAptAcceptsThePrintedUpdate() throws IOException {
        Publisher publisher = sandbox.publisher("mvn");
        String artifact = "any=" + Programs.built("products/apache-maven-3.9.9.tar.gz");
        publisher
                .keelson("release", "3.9.9", "--no-run", "--artifact", artifact)
                .exits(0);
        Machine machine = sandbox.machine(publisher);
        machine.shell().export("PATH", machine.home() + "/.local/bin:/usr/bin:/bin");

        Result held = machine.install().exits(2);

        assertThat(held.line())
                .startsWith("Left mvn as it is: /usr/bin/mvn is managed by apt (dpkg). Nothing changed.");
        assertThat(held.nextStep()).isEqualTo("apt-get install --only-upgrade maven");
        machine.shell().run(held.nextStep() + " --simulate").exits(0);
        machine.install("uninstall", "--json").coded(2, "other_manager");
        assertThat(machine.home().resolve(".local/bin/mvn")).doesNotExist();
    }
}
