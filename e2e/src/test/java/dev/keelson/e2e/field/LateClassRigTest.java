package dev.keelson.e2e.field;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keelson.e2e.harness.Job;
import dev.keelson.e2e.harness.Machine;
import dev.keelson.e2e.harness.Programs;
import dev.keelson.e2e.harness.Publisher;
import dev.keelson.e2e.harness.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A Java client that does not open its second jar until long after it has started. */
@Tag("rig")
class LateClassRigTest {
    private static final String SOURCE = """
            import module java.base;

            class Client {
                public static void main(String[] words) throws Exception {
                    if (words[0].equals("wait")) {
                        System.out.println("waiting");
                        while (!Files.exists(Path.of("go"))) Thread.sleep(20);
                    }
                    System.out.print(Late.version());
                }
            }

            class Late {
                static String version() throws Exception {
                    return new String(Late.class.getResourceAsStream("version").readAllBytes());
                }
            }
            """;

    @AutoClose
    private final Sandbox sandbox = new Sandbox();

    @Test
    void anOldClientLoadsAClassOfItsOwnVersionAfterTheUpgradeAndItsCleanup() throws IOException {
        Publisher publisher = sandbox.publisher(
                "late", "launcher = ['%s/bin/java', '-jar', '{release}/client.jar']".formatted(Programs.JDK));
        publisher
                .shell()
                .export("JDK", Programs.JDK.toString())
                .run("""
                mkdir build && echo "$1" >Client.java && "$JDK/bin/javac" Client.java && echo 'Class-Path: late.jar' >manifest &&
                    "$JDK/bin/jar" cfme build/client.jar manifest Client Client.class
                """, SOURCE)
                .exits(0);
        Machine machine = sandbox.machine(publisher).prepared();
        release(publisher, "1.0.0");
        machine.install().exits(0);
        Job client = machine.shell().start("exec late wait");
        Sandbox.eventually("the client waits", () -> !client.outputSoFar().isEmpty());

        release(publisher, "2.0.0");
        machine.install().says(0, "Upgraded 1.0.0 → 2.0.0.");
        machine.bootstrap("status").says(0, "late 2.0.0 is installed.");
        Files.createFile(machine.home().resolve("go"));

        assertThat(client.result().exits(0).output()).isEqualTo("waiting\n1.0.0\n");
    }

    private static void release(Publisher publisher, String version) throws IOException {
        publisher
                .shell()
                .run("echo $1 >version && \"$JDK/bin/jar\" cf build/late.jar Late.class version", version)
                .exits(0);
        publisher.release(version, publisher.shell().home().resolve("build"));
    }
}
