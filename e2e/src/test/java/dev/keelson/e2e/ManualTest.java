package dev.keelson.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ManualTest {
    private static final Path CHECKOUT = Path.of("..");

    @ParameterizedTest
    @ValueSource(strings = {"guarantees.md", "field-cases.md"})
    void everyTestThatAPageNamesExists(String page) throws IOException {
        List<String> tests = new ArrayList<>();
        for (Path source : files("Test.java")) {
            String type = source.getFileName().toString().replace(".java", ".");
            matches(source, "(?m)^    \\S+ (\\w+)\\(").forEach(method -> tests.add(type + method));
        }

        assertThat(matches(CHECKOUT.resolve("docs/" + page), "`(\\w+Test\\.\\w+)`"))
                .isNotEmpty()
                .allMatch(tests::contains);
    }

    @Test
    void everyLinkLeadsToAFile() throws IOException {
        List<Path> targets = new ArrayList<>();
        for (Path page : files(".md")) {
            matches(page, "]\\(([^)#:]+)[)#]").forEach(link -> targets.add(page.resolveSibling(link)));
        }

        assertThat(targets).isNotEmpty().allMatch(Files::exists);
    }

    private static List<Path> files(String suffix) throws IOException {
        try (Stream<Path> tree = Files.walk(CHECKOUT)) {
            return tree.filter(path ->
                            path.toString().endsWith(suffix) && !path.toString().matches(".*/(target|\\.git)/.*"))
                    .toList();
        }
    }

    private static List<String> matches(Path file, String pattern) throws IOException {
        return Pattern.compile(pattern)
                .matcher(Files.readString(file))
                .results()
                .map(match -> match.group(1))
                .toList();
    }
}
