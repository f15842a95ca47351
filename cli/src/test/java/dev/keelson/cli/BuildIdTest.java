package dev.keelson.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BuildIdTest {
    private Desk desk;

    @BeforeEach
    void setUp(@TempDir Path folder) throws IOException {
        desk = new Desk(folder);
    }

    @Test
    void theSameCodeHasOneIdHoweverItWasPackedOrNamed() throws IOException {
        jar("here/a.jar", 2020, "A=1", "B=2");
        jar("here/b.jar", 2020, "C=3");
        jar("there/renamed.jar", 2030, "B=2", "A=1");

        assertThat(id("here"))
                .matches("[0-9a-f]{64}\n")
                .isEqualTo(id("here/b.jar there/renamed.jar"))
                .isEqualTo(id("here here/a.jar"));
    }

    @Test
    void anyChangeOfContentOrOfANameThatCodeCanSeeMovesTheId() throws IOException {
        jar("base.jar", 2020, "A=1");
        jar("edited.jar", 2020, "A=2");
        jar("moved.jar", 2020, "B=1");
        jar("grown.jar", 2020, "A=1", "B=1");
        desk.write("one/main.py", "pass");
        desk.write("two/lib/main.py", "pass");

        assertThat(List.of("base.jar", "edited.jar", "moved.jar", "grown.jar", "base.jar one", "base.jar two"))
                .map(this::id)
                .doesNotHaveDuplicates();
    }

    @Test
    void aClosureThatIsMissingEmptyOrDamagedHasNoId() throws IOException {
        Files.createDirectory(desk.root.resolve("empty"));
        desk.write("torn.jar", "PK");

        assertThat(desk.refuses("build-id absent")).isEqualTo("ROOT/absent does not exist.");
        assertThat(desk.refuses("build-id empty")).isEqualTo("empty holds no file. Build the daemon first.");
        assertThat(desk.refuses("build-id torn.jar")).startsWith("ROOT/torn.jar is not a whole jar");
    }

    private String id(String paths) {
        return desk.succeeds("build-id " + paths);
    }

    private void jar(String name, int year, String... entries) throws IOException {
        try (ZipOutputStream jar = new ZipOutputStream(Files.newOutputStream(desk.write(name, "")))) {
            for (String text : entries) {
                ZipEntry entry = new ZipEntry(text.substring(0, 1));
                entry.setTime(Instant.parse(year + "-01-01T00:00:00Z").toEpochMilli());
                jar.putNextEntry(entry);
                jar.write(text.substring(2).getBytes(UTF_8));
            }
        }
    }
}
