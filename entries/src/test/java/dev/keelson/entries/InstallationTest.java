package dev.keelson.entries;

import static java.nio.file.StandardOpenOption.WRITE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.keelson.json.Json;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InstallationTest {
    @TempDir
    Path state;

    private Path command;
    private Path jar;
    private Installation installation;

    /** Exits 0 if it may spawn, and 3 if it has to wait. */
    static final class Client {
        public static void main(String[] arguments) throws IOException {
            System.exit(
                    Installation.above(Path.of(arguments[0]))
                                    .orElseThrow()
                                    .trySpawn()
                                    .isPresent()
                            ? 0
                            : 3);
        }
    }

    @BeforeEach
    void install() throws IOException {
        jar = Files.createFile(Files.createDirectories(state.resolve("releases/1.0-aaaaaaaa/lib"))
                .resolve("a.jar"));
        command = Files.createSymbolicLink(state.resolve("notes"), jar);
        Files.createFile(state.resolve("lock"));
        Files.createFile(state.resolve("spawn.lock"));
        Files.write(
                state.resolve("settings.json"),
                Json.format(1).put("command", command.toString()).bytes());
        installation = Installation.above(jar).orElseThrow();
    }

    @Test
    void aProductThatWasNotInstalledHasNone() {
        assertThat(Installation.of(InstallationTest.class)).isEmpty();
        assertThat(Installation.of(String.class)).isEmpty();
    }

    @Test
    void aReleaseIsSupersededOnceTheCommandLeadsElsewhere() throws IOException {
        assertThat(installation.command()).hasValue(command);
        assertThat(installation.isSuperseded()).isFalse();

        Files.delete(command);
        Files.writeString(command, "#!/bin/sh\nexec java -jar " + jar);
        assertThat(installation.isSuperseded()).isFalse();

        Files.writeString(command, "#!/bin/sh\nexec java -jar releases/1.1-bbbbbbbb/lib/a.jar");
        assertThat(installation.isSuperseded()).isTrue();
    }

    @Test
    void duringAHandoverOnlyTheInstallersOwnChildrenMaySpawn() throws Exception {
        try (FileChannel installer = FileChannel.open(state.resolve("spawn.lock"), WRITE)) {
            installer.lock();

            Files.writeString(state.resolve("spawn.pid"), "0\n");
            assertThat(client()).isEqualTo(3);

            Files.writeString(
                    state.resolve("spawn.pid"), ProcessHandle.current().pid() + "\n");
            assertThat(client()).isZero();
        }
    }

    @Test
    void threadsTakeTurnsAndNobodyStartsWhatWasUninstalled() throws IOException {
        Closeable first = installation.trySpawn().orElseThrow();
        assertThat(installation.trySpawn()).isEmpty();
        first.close();
        installation.trySpawn().orElseThrow().close();

        Files.delete(state.resolve("settings.json"));
        assertThatThrownBy(installation::trySpawn).hasMessage("it is no longer installed");
    }

    private int client() throws Exception {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        return new ProcessBuilder(
                        java, "-cp", System.getProperty("java.class.path"), Client.class.getName(), jar.toString())
                .start()
                .waitFor();
    }
}
