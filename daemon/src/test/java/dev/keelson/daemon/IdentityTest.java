package dev.keelson.daemon;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class IdentityTest {
    @TempDir
    Path directory;

    @Test
    void contractsAreOrderedAndAMinorOnlyAdds() {
        Contract contract = Contract.parse("1.10");
        assertThat(contract).isGreaterThan(new Contract(1, 9)).isLessThan(new Contract(2, 0));
        assertThat(Stream.of("0.10", "1.9", "1.10", "1.11", "2.0").filter(it -> contract.satisfies(Contract.parse(it))))
                .containsExactly("1.9", "1.10");
        assertThatThrownBy(() -> Contract.parse("1.2.3")).hasMessageContaining("major.minor");
    }

    @Test
    void buildsMatchOnlyWhenKnownAndEqual() {
        assertThat(new BuildId("a").matches(new BuildId("a"))).isTrue();
        assertThat(new BuildId("a").matches(new BuildId("b"))).isFalse();
        assertThat(BuildId.UNKNOWN.matches(BuildId.UNKNOWN)).isFalse();
    }

    @Test
    void aBakedIdentityIsWholeOrAbsent() {
        assertThat(Build.baked("A", Map.of())).isEqualTo(Build.UNKNOWN);
        assertThat(Build.baked("A", Map.of("A_BUILD_ID", "b", "A_COMMIT_HASH", "c")))
                .isEqualTo(new Build(new BuildId("b"), "c"));
        for (var bad : List.of(
                Map.of("A_BUILD_ID", "b"),
                Map.of("A_COMMIT_HASH", "c"),
                Map.of("A_BUILD_ID", "", "A_COMMIT_HASH", ""))) {
            assertThatThrownBy(() -> Build.baked("A", bad)).hasMessageContaining("A_BUILD_ID and A_COMMIT_HASH");
        }
    }

    @Test
    void aSpecWithoutAnAnchorDoesNotCompile() throws IOException {
        assertThat(errors("Daemon.run(DaemonSpec.serving(home, surface).unanchored())"))
                .isEmpty();
        assertThat(errors("Daemon.run(DaemonSpec.serving(home, surface))")).contains("NeedsAnchor cannot be converted");
    }

    @Test
    void orderingBuildIdsDoesNotCompile() throws IOException {
        assertThat(errors("java.util.Collections.max(java.util.List.of(surface.contract()))"))
                .isEmpty();
        assertThat(errors("java.util.Collections.max(java.util.List.of(BuildId.UNKNOWN))"))
                .contains("Comparable");
        assertThat(errors("BuildId.UNKNOWN.isNewerThan(BuildId.UNKNOWN)")).contains("cannot find symbol");
    }

    @Test
    void theManualsExampleCompiles() throws IOException {
        String page = Files.readString(Path.of("../docs/daemon.md"));
        String example = page.split("```(java)?\n", -1)[1];
        assertThat(example).contains("DaemonProcess.main");
        assertThat(compile(example)).isEmpty();
    }

    private String errors(String expression) throws IOException {
        return compile("import dev.keelson.daemon.*; class Program { Object run(Home home, Surface surface) { return "
                + expression + "; } }");
    }

    private String compile(String source) throws IOException {
        Path file = Files.writeString(directory.resolve("Program.java"), source);
        StringWriter said = new StringWriter();
        PrintWriter out = new PrintWriter(said);
        ToolProvider.findFirst("javac")
                .orElseThrow()
                .run(out, out, "-proc:none", "-cp", System.getProperty("java.class.path"), file.toString());
        return said.toString();
    }
}
