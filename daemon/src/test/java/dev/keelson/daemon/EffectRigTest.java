package dev.keelson.daemon;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keelson.daemon.DaemonExit.Reason;
import dev.keelson.daemon.DaemonExit.ShutDown;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

@Tag("rig")
class EffectRigTest {
    private static final Path MODULES =
            Path.of(System.getenv("HOME"), ".cache/keelson-rigs/effect-4.0.0-rc.110/node_modules");

    @RegisterExtension
    final Children children = new Children();

    @Test
    void theEffectPackageIsAClient(@TempDir Path directory) throws Exception {
        assertThat(MODULES).as("the effect package, which .ci/run installs").isDirectory();
        Path link = Files.createSymbolicLink(directory.resolve("node_modules"), MODULES);
        Path script = Files.copy(Path.of("src/test/resources/effect-client.mjs"), directory.resolve("client.mjs"));
        Home home = Sample.home(directory);
        Home other = home.instance("other");

        try (Running drainable = new Running(Sample.spec(home).drainable(() -> {}));
                Running _ = new Running(Sample.spec(other))) {
            Process node = children.run(
                    "node",
                    script.toString(),
                    home.socket().toString(),
                    other.socket().toString());
            assertThat(node.inputReader().lines())
                    .containsExactly(
                            "refused as a defect: true sample is not drainable",
                            "still there: 3.2",
                            "hello: 1.0 c b",
                            "sum: 500500",
                            "cut short: 1,2,3",
                            "declared: {\"_tag\":\"Full\",\"limit\":7}",
                            "pinged through a long call",
                            "drained");
            assertThat(drainable.exit()).isEqualTo(new ShutDown(Reason.DRAINED));
        } finally {
            Files.delete(link);
        }
    }
}
