package dev.keelson.e2e.harness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.keelson.json.Json;
import java.io.IOException;

/** What a finished command showed. A failed expectation prints all of it. */
public record Result(int exitCode, String output, String errors) {
    /** Expects this exit code, and no stack trace. */
    public Result exits(int expected) {
        assertThat(exitCode).as("%s", this).isEqualTo(expected);
        assertThat(output + errors).doesNotContain("\tat ");
        return this;
    }

    /** Expects this exit code and exactly this line. */
    public Result says(int expectedCode, String expectedLine) {
        assertThat(exits(expectedCode).line()).as("%s", this).isEqualTo(expectedLine);
        return this;
    }

    /** The output, which must be one line. */
    public String line() {
        assertThat(output.lines()).as("%s", this).hasSize(1);
        return output.strip();
    }

    /** Expects this exit code of a run with {@code --json}, and this stable code. */
    public Result coded(int expectedExit, String expectedCode) throws IOException {
        assertThat(exits(expectedExit).json().text("code")).as("%s", this).isEqualTo(expectedCode);
        return this;
    }

    /** The command that the line ends with, as a person would copy it. */
    public String nextStep() {
        return commandAfter(" Next: run ");
    }

    public String wayBack() {
        return commandAfter("; to put it back, run ");
    }

    private String commandAfter(String words) {
        assertThat(line()).contains(words).endsWith(".");
        return line().substring(line().indexOf(words) + words.length(), line().length() - 1);
    }

    public Json json() throws IOException {
        return Json.parse(line().getBytes(UTF_8));
    }
}
