package dev.keelson.release;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.management.ManagementFactory;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.statistics.Statistics;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class VersionTest {
    @Test
    void theOrderIsSemVers() {
        List<Version> ascending = Stream.of(
                        "0.9",
                        "1.0.0-2",
                        "1.0.0-10",
                        "1.0.0-a",
                        "1.0.0-a.1",
                        "1.0.0-a.b",
                        "1.0.0-rc.1",
                        "1",
                        "1.0.0.1",
                        "1.9",
                        "1.10",
                        "2026.01.5",
                        "99999999999999999999.0")
                .map(MemorySite::version)
                .toList();
        for (int i = 1; i < ascending.size(); i++) {
            assertThat(ascending.get(i - 1)).isLessThan(ascending.get(i));
            assertThat(ascending.get(i - 1).sortKey())
                    .isLessThan(ascending.get(i).sortKey());
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"25.5.0", "v25.5", "25.05", "25.5+build.7"})
    void spellingsOfOneVersionAreEqual(String text) {
        assertThat(MemorySite.version(text))
                .isEqualTo(MemorySite.version("25.5"))
                .hasToString(text.replace("v", ""));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "v", "latest", "1.", ".1", "1..2", "1.2-", "1.2/../x", "1.2\n", "-1", "١.٢"})
    void otherTextIsNoVersion(String text) {
        assertThat(Version.parse(text)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "libprotoc 25.5, 25.5",
        "v2.11.2 h1:iOlp=, 2.11.2",
        "Apache Maven 3.9.9 (8e8579a), 3.9.9",
        "jq-1.7.1, 1.7.1",
        "go version go1.22.1 linux/amd64, 1.22.1",
        "s3 x86_64 is at 2.0.0-rc.1., 2.0.0-rc.1",
        "Python 3.13.0rc1,",
        "build 42,"
    })
    void theFirstVersionShapedWordIsFound(String output, String expected) {
        assertThat(Version.firstIn(output).map(Version::toString)).isEqualTo(Optional.ofNullable(expected));
    }

    @ParameterizedTest
    @ValueSource(strings = {"1", "1.", "1.1-", "1.1-a."})
    void aMebibyteOfNearVersionsIsReadQuickly(String unit) {
        String output = unit.repeat((1 << 20) / unit.length()) + "1x";
        long start = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
        assertThat(Version.firstIn(output)).isEmpty();
        assertThat(ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() - start)
                .isLessThan(1_000_000_000L);
    }

    @Provide
    Arbitrary<Version> versions() {
        return Combinators.combine(
                        Arbitraries.of("0", "1", "01", "10").list().ofMinSize(1).ofMaxSize(3),
                        Arbitraries.of("", "-1", "-01", "-a", "-a.1", "-1a", "+b"))
                .as((numbers, suffix) -> MemorySite.version(String.join(".", numbers) + suffix));
    }

    @Provide
    Arbitrary<String> nearVersions() {
        return Arbitraries.strings().withChars("0011..-+va/ ").ofMaxLength(8);
    }

    @Property(seed = "1")
    void theOrderIsTotalAndAgreesWithEquals(
            @ForAll("versions") Version a, @ForAll("versions") Version b, @ForAll("versions") Version c) {
        assertThat(Integer.signum(a.compareTo(b))).isEqualTo(-Integer.signum(b.compareTo(a)));
        assertThat(Integer.signum(a.sortKey().compareTo(b.sortKey()))).isEqualTo(Integer.signum(a.compareTo(b)));
        assertThat(new HashSet<>(List.of(a, b))).hasSize(a.compareTo(b) == 0 ? 1 : 2);
        if (a.compareTo(b) <= 0 && b.compareTo(c) <= 0) {
            assertThat(a).isLessThanOrEqualTo(c);
        }
    }

    @Property(seed = "1")
    void whateverParsesIsSafeInAFileNameAndParsesAgain(@ForAll("nearVersions") String text) {
        Optional<Version> parsed = Version.parse(text);
        Statistics.collect(parsed.isPresent());
        Statistics.coverage(coverage -> coverage.check(true).count(count -> count >= 50));
        parsed.ifPresent(version -> {
            assertThat(version.toString()).matches("[0-9][0-9a-z.+-]*").doesNotContain("..");
            assertThat(Version.parse(version.toString())).contains(version);
        });
    }
}
