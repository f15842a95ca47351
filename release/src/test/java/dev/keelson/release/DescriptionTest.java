package dev.keelson.release;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.keelson.json.Json;
import dev.keelson.json.MalformedException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DescriptionTest {
    @Test
    void placeholdersAreFilledInOnce() throws IOException {
        Description jar = Description.from(
                Description.plain("notes").toJson().put("launcher", List.of("java", "-jar", "{release}/n.jar")));
        assertThat(jar.words(Path.of("/r/{home}"), Path.of("/h/$1{release}"), List.of("{home}:{other}")))
                .containsExactly("java", "-jar", "/r/{home}/n.jar", "/h/$1{release}:{other}");
        assertThat(Description.plain("notes").words(Path.of("/r/{home}"), Path.of("/h"), List.of("-v")))
                .containsExactly("/r/{home}/notes", "-v");
    }

    @ParameterizedTest
    @ValueSource(strings = {"../notes", "/bin/sh", ""})
    void theCommandLiesInsideTheRelease(String command) {
        Json json = Description.plain("notes").toJson().put("command", command);
        assertThatThrownBy(() -> Description.from(json)).isInstanceOf(MalformedException.class);
    }

    @Test
    void aPatternPicksTheVersionOutOfOthers() {
        var probe = new Description.VersionProbe(List.of(), Optional.of("^notes (\\S+)$"));
        assertThat(probe.read("runtime 25.0.3\r\nnotes v2.3\r\n")).contains(MemorySite.version("2.3"));
        assertThat(probe.read("runtime 25.0.3")).isEmpty();
    }
}
