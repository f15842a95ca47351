package dev.keelson.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keelson.release.Kit;
import dev.keelson.release.Platform;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** With stand-ins for the JDKs. {@link RuntimeRigTest} has real ones. */
class RuntimeTest {
    private Desk desk;

    @BeforeEach
    void setUp(@TempDir Path folder) throws IOException {
        desk = Desk.ready(folder);
        windowsJdk("jdk", 99);
        desk.write("tools/bin/jlink", """
                #!/bin/sh
                [ "$1" != --version ] || exec echo 99.0.1
                for last; do :; done
                mkdir "${last#*=}" && echo "$2" >"${last#*=}/release"
                """).toFile().setExecutable(true);
        desk.environment.put("JAVA_HOME", desk.root + "/tools");
    }

    @Test
    void anAddedRuntimeSurvivesLaterReleasesAndANewInstaller() throws Exception {
        desk.write("notes.exe", "a program");
        String windows = " --artifact windows-x64=notes.exe";
        assertThat(desk.run("release 1.0" + windows).err()).contains("keelson runtime add windows-x64");
        assertThat(desk.succeeds("runtime add windows-x64 jdk"))
                .isEqualTo("Added a Java 99 runtime for windows-x64.\n");
        assertThat(desk.succeeds("runtime add windows-x64 jdk/jmods")).startsWith("The site already has");
        Kit runtime = desk.machine().installer().kits().getLast();
        assertThat(runtime.platform()).isEqualTo(Platform.WINDOWS_X64);

        desk.write("keelson/kits/installer-any.tar.gz", "a newer installer");
        desk.succeeds("release 2.0" + windows);
        desk.write("keelson/kits/installer-any.tar.gz", "the newest installer");
        desk.succeeds("release 3.0 --site upload --from " + desk.site.toUri() + windows);
        desk.shell("cp upload/* site");
        assertThat(desk.machine().installer().kits()).hasSize(3).contains(runtime);
        assertThat(desk.shell("sh site/install.sh"))
                .contains("runtime windows-x64 " + runtime.blob().sha256());
    }

    @Test
    void aJdkThatCannotServeIsRefusedWithTheReason() throws IOException {
        windowsJdk("old", 21);
        windowsJdk("other", 98);
        desk.write("damaged/java.base.jmod", "cut");
        assertThat(desk.refuses("runtime add windows-x64 old"))
                .isEqualTo("old is JDK 21, and the installer needs 22 or later.");
        assertThat(desk.refuses("runtime add darwin-arm64 jdk"))
                .startsWith("jdk is not a JDK for darwin-arm64: its java is a Windows");
        assertThat(desk.refuses("runtime add windows-x64 other"))
                .startsWith("linking JDK 98 takes the jlink of a JDK 98");
        assertThat(desk.refuses("runtime add windows-x64 tools")).startsWith("tools has no jmods/java.base.jmod.");
        assertThat(desk.refuses("runtime add windows-x64 damaged")).contains("is damaged");
        assertThat(desk.refuses("runtime add windows-x64 jdk.zip")).startsWith("jdk.zip is not a folder.");
    }

    private void windowsJdk(String name, int feature) throws IOException {
        Path base = desk.write(name + "/jmods/java.base.jmod", "");
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(base))) {
            zip.putNextEntry(new ZipEntry("classes/module-info.class"));
            zip.write(ByteBuffer.allocate(8)
                    .putInt(0xcafebabe)
                    .putInt(44 + feature)
                    .array());
            zip.putNextEntry(new ZipEntry("bin/java.exe"));
            ByteBuffer header = ByteBuffer.allocate(256).order(ByteOrder.LITTLE_ENDIAN);
            zip.write(header.putInt(0, 0x5a4d)
                    .putInt(0x3c, 64)
                    .putInt(64, 0x4550)
                    .putInt(68, 0x8664)
                    .array());
        }
    }
}
