package dev.keelson.daemon;

import static dev.keelson.daemon.Line.request;
import static dev.keelson.daemon.Line.success;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class FrontTest {
    @RegisterExtension
    final Children children = new Children();

    @TempDir
    Path directory;

    @Test
    void theFrontSpawnsOnceAndTheDaemonOutlivesIt() throws IOException {
        List<Process> spawned = new ArrayList<>();
        for (int link = 0; link < 2; link++) {
            ByteArrayOutputStream out = new ByteArrayOutputStream();
            Front.run(
                    Sample.home(directory).socket(),
                    () -> spawned.add(children.java(Sample.class, Map.of(), directory.toString())),
                    new ByteArrayInputStream(
                            request(1, "sleep", 50).replace('\'', '"').getBytes(UTF_8)),
                    out);
            assertThat(out.toString(UTF_8).replace('"', '\'')).isEqualTo(success(1, "null") + "\n");
        }
        assertThat(spawned).singleElement().matches(Process::isAlive);
    }

    @Test
    void aSpawnThatNeverListensIsReported() {
        assertThatThrownBy(() -> Front.run(
                        Sample.home(directory).socket(),
                        () -> {},
                        InputStream.nullInputStream(),
                        OutputStream.nullOutputStream(),
                        Duration.ofMillis(30)))
                .hasMessageContaining("nothing listens on");
    }
}
