package dev.keelson.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keelson.contract.Codes;
import java.io.IOException;
import java.lang.reflect.Field;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ManualTest {
    private static final Path CHECKOUT = Path.of("..");
    private static final Path TROUBLESHOOTING = CHECKOUT.resolve("docs/troubleshooting.md");

    @ParameterizedTest
    @ValueSource(strings = {"guarantees.md", "field-cases.md"})
    void everyTestThatAPageNamesExists(String page) throws IOException {
        List<String> tests = new ArrayList<>();
        for (Path source : files(".java")) {
            String type = source.getFileName().toString().replace(".java", ".");
            matches(source, "(?m)^    \\S+ (\\w+)\\(").forEach(method -> tests.add(type + method));
        }

        assertThat(matches(CHECKOUT.resolve("docs/" + page), "`(\\w+(?:Test|Cases)\\.\\w+)`"))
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

    @Test
    void everyLinkToASectionLeadsToAHeading() throws IOException {
        List<String> headings = new ArrayList<>();
        List<String> targets = new ArrayList<>();
        for (Path page : files(".md")) {
            matches(page, "(?m)^#+ (.*)").forEach(heading -> headings.add(page + "#" + anchorOf(heading)));
            for (String link : matches(page, "]\\(([^):]*#[^)]+)\\)")) {
                targets.add(
                        link.startsWith("#")
                                ? page + link
                                : page.resolveSibling(link).normalize().toString());
            }
        }

        assertThat(targets).isNotEmpty().allMatch(headings::contains);
    }

    @Test
    void troubleshootingExplainsEveryCodeOnceAndNoOther() throws IOException, IllegalAccessException {
        List<String> codes = new ArrayList<>();
        for (Field constant : Codes.class.getFields()) {
            codes.add((String) constant.get(null));
        }

        assertThat(matches(TROUBLESHOOTING, "(?m)^### `(\\w+)`\n\n[^#]"))
                .isNotEmpty()
                .containsExactlyInAnyOrderElementsOf(codes);
    }

    @ParameterizedTest
    @ValueSource(strings = {"install.sh", "install.ps1"})
    void troubleshootingExplainsEveryCodeThatAScriptGivesByItself(String script) throws IOException {
        Path source = CHECKOUT.resolve("installer/src/main/resources/dev/keelson/installer/" + script);
        String giving = "\\b(?:fail|hold|give_up|needs_repair|Stop-Run|code =) '?([a-z_]+)(?:'| [\"'])";

        assertThat(matches(source, giving))
                .contains(Codes.NEVER_STARTED, Codes.RECOVERY_UNRESOLVED)
                .isSubsetOf(matches(TROUBLESHOOTING, "(?m)^### `(\\w+)`"));
    }

    private static String anchorOf(String heading) {
        return heading.toLowerCase(Locale.ROOT).replaceAll("[^\\w -]", "").replace(' ', '-');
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
