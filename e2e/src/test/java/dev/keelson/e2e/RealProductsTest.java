package dev.keelson.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keelson.e2e.harness.Machine;
import dev.keelson.e2e.harness.Programs;
import dev.keelson.e2e.harness.Publisher;
import dev.keelson.e2e.harness.Sandbox;
import dev.keelson.e2e.harness.Shell;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Products that have never heard of Keelson, as their makers built them. */
@Tag("slow")
class RealProductsTest {
    @AutoClose
    private final Sandbox sandbox = new Sandbox();

    @Test
    void protocInstallsAndUpgradesFromTwoLinesOfConfigurationOnAMachineWithNoJava() throws IOException {
        Publisher publisher = sandbox.publisher("protoc");
        Machine machine = sandbox.machine(publisher);
        assertThat(publisher.shell().home().resolve("keelson.toml")).content().hasLineCount(2);
        machine.shell().run("command -v java || echo \"none$JAVA_HOME\"").says(0, "none");

        publisher.release("25.3", Programs.built("products/protoc-3.25.3.exe"));
        machine.install().says(0, "Installed protoc 25.3.");
        machine.product("--version").says(0, "libprotoc 25.3");

        publisher.release("25.5", Programs.built("products/protoc-3.25.5.exe"));
        machine.install().says(0, "Upgraded 25.3 → 25.5.");
        machine.product("--version").says(0, "libprotoc 25.5");
        assertThat(machine.install().says(0, "protoc 25.5 is up to date.").errors())
                .isEmpty();
    }

    @Test
    void mavenUpgradesFromItsOwnTarballs() throws IOException {
        Publisher publisher = sandbox.publisher("maven", "command = 'bin/mvn'");
        Machine machine = sandbox.machine(publisher).prepared();
        for (Shell shell : List.of(publisher.shell(), machine.shell())) {
            shell.provide("dirname", "expr", "ls").export("JAVA_HOME", Programs.JDK.toString());
        }

        publisher.release("3.9.8", Programs.built("products/apache-maven-3.9.8.tar.gz"));
        machine.install().says(0, "Installed maven 3.9.8.");
        publisher.release("3.9.9", Programs.built("products/apache-maven-3.9.9.tar.gz"));
        machine.install().says(0, "Upgraded 3.9.8 → 3.9.9.");

        assertThat(machine.product("--version").exits(0).output()).contains("Apache Maven 3.9.9");
    }
}
