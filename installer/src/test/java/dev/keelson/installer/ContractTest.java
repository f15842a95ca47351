package dev.keelson.installer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keelson.contract.Codes;
import dev.keelson.contract.EntryNames;
import dev.keelson.contract.Outcomes;
import dev.keelson.contract.StateFiles;
import dev.keelson.contract.Variables;
import dev.keelson.installer.model.Reason;
import dev.keelson.installer.model.Report;
import dev.keelson.installer.model.Request;
import dev.keelson.json.Json;
import java.io.IOException;
import java.lang.reflect.Field;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds the installer and its two scripts to the names that they share with their callers. */
class ContractTest {
    private static final Path SCRIPTS = Path.of("src/main/resources/dev/keelson/installer");

    @Test
    void theInstallerGivesExactlyTheSharedCodesOutcomesAndEntries() throws Exception {
        assertThat(Stream.of(Reason.values())
                        .map(reason -> reason.cause("a", "b", "c").code()))
                .hasSameElementsAs(constants(Codes.class));
        assertThat(spellings(Report.Kind.values())).hasSameElementsAs(constants(Outcomes.class));
        assertThat(spellings(Request.Entry.values())).hasSameElementsAs(constants(EntryNames.class));
    }

    @ParameterizedTest
    @ValueSource(strings = {"install.sh", "install.ps1"})
    void aScriptUsesOnlySharedNames(String name) throws Exception {
        String script = Files.readString(SCRIPTS.resolve(name)).replaceAll("(?m)(^| )# .*", "");

        assertThat(found(script, "(?:give_up|fail|hold|Stop-Run|Write-Failure|needs_repair) ([a-z_]+) [\"'$]"))
                .isNotEmpty()
                .isSubsetOf(constants(Codes.class));
        assertThat(found(script, "(?:finish |outcome = ')([a-z-]+)"))
                .isNotEmpty()
                .isSubsetOf(constants(Outcomes.class));
        assertThat(found(script, "(?:\\{pin_prefix}_|Get-Own )([A-Z_]+)"))
                .isNotEmpty()
                .isSubsetOf(constants(Variables.class));
        assertThat(found(script, "\\$state/((?:transaction/)?[a-z0-9.]+)"))
                .isNotEmpty()
                .isSubsetOf(constants(StateFiles.class));
        assertThat(script).contains("$pin_name" + StateFiles.DIRECTORY_SUFFIX);
    }

    @Test
    void theManualListsEveryCommandAndOption() throws IOException {
        String manual = Files.readString(Path.of("../docs/installing.md"));

        assertThat(spellings(Request.Verb.values()))
                .allMatch(verb -> manual.contains("\n| `" + verb.replace('-', ' ') + "`"));
        assertThat(spellings(Request.Flag.values())).allMatch(flag -> manual.contains("\n| `--" + flag + "`"));
    }

    @Test
    void theTransactionKeepsItsFilesUnderTheSharedNames() throws IOException {
        Computer computer = Scenario.named("upgrade-running").start();
        List<Path> touched = new ArrayList<>();

        computer.launch("id", false, (effect, step) -> {
            touched.add(effect.path());
            step.take();
        });

        assertThat(touched)
                .contains(Computer.STATE.resolve(StateFiles.JOURNAL), Computer.STATE.resolve(StateFiles.RECEIPTS));
        assertThat(computer.disk.exists(Computer.STATE.resolve(StateFiles.LOCK)))
                .isTrue();
    }

    private static List<String> found(String script, String pattern) {
        return Pattern.compile(pattern)
                .matcher(script)
                .results()
                .map(match -> match.group(1))
                .toList();
    }

    /** As they are written into a report. */
    private static List<String> spellings(Enum<?>[] values) throws IOException {
        List<String> spellings = new ArrayList<>();
        for (Enum<?> value : values) {
            spellings.add(new Json().put("value", value).text("value"));
        }
        return spellings;
    }

    private static List<String> constants(Class<?> names) throws IllegalAccessException {
        List<String> values = new ArrayList<>();
        for (Field field : names.getFields()) {
            values.add((String) field.get(null));
        }
        return values;
    }
}
