package dev.keelson.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("rig")
class RuntimeRigTest {
    private static final Path RIGS = Path.of(System.getenv("HOME"), ".cache/keelson-rigs");

    @Test
    void linuxLinksTheWindowsRuntimeFromARealJdk(@TempDir Path folder) throws Exception {
        Path windows = RIGS.resolve("openjdk-24.0.2-win-64/Library/lib/jvm");
        Path linux = RIGS.resolve("openjdk-24.0.2-linux-64/lib/jvm");
        assertThat(new Path[] {windows, linux})
                .as("conda-forge's openjdk, which .ci/run installs")
                .allSatisfy(jdk -> assertThat(jdk).isDirectory());
        Desk desk = Desk.ready(folder);
        desk.environment.put("JAVA_HOME", linux.toString());

        assertThat(desk.refuses("runtime add linux-arm64 " + windows)).contains("is not a JDK for linux-arm64");
        assertThat(desk.succeeds("runtime add windows-x64 " + windows))
                .isEqualTo("Added a Java 24 runtime for windows-x64.\n");

        desk.shell("mkdir kit; tar -xzf site/"
                + desk.machine().installer().kits().getLast().blob().file() + " -C kit");
        assertThat(desk.root.resolve("kit/release")).content().contains("MODULES=\"java.base jdk.crypto.mscapi\"");
        assertThat(desk.root.resolve("kit/bin/java.exe")).exists();
        assertThat(desk.root.resolve("kit/bin/server/jvm.dll")).exists();
        assertThat(desk.root.resolve("kit/lib/security/cacerts")).doesNotExist();
    }
}
