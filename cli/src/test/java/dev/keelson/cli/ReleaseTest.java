package dev.keelson.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.keelson.os.Disk;
import dev.keelson.release.ReleaseException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Map;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReleaseTest {
    private Desk desk;

    @BeforeEach
    void setUp(@TempDir Path folder) throws IOException {
        desk = Desk.ready(folder);
    }

    @Test
    void aReleaseIsWhatAMachineDownloads() throws Exception {
        assertThat(desk.succeeds(desk.releaseOf("1.0.0"))).isEqualTo("""
                Published notes 1.0.0 for any.
                Channel stable points at 1.0.0.
                Once the site is served, people run: curl -fsSL https://get.example.com/install.sh | sh
                """);
        assertThat(desk.machine().channel("stable").version()).hasToString("1.0.0");
        assertThat(desk.fetch("1.0.0").resolve("notes")).isExecutable().hasContent(Desk.script("1.0.0"));
        String pins = desk.shell("sh site/install.sh");
        assertThat(pins).startsWith("notes https://get.example.com installer any ");
        assertThat(desk.machine().installer().kits()).hasSize(2).allSatisfy(kit -> {
            assertThat(pins).contains(kit.blob().sha256());
            assertThat(desk.files()).containsEntry(kit.blob().file(), kit.blob().sha256());
        });
    }

    @Test
    void theSameBytesAgainChangeNothingEvenAfterALaterRelease() throws IOException {
        desk.succeeds(desk.releaseOf("1.0"));
        desk.succeeds(desk.releaseOf("2.0"));
        Map<String, String> before = desk.files();
        assertThat(desk.succeeds(desk.releaseOf("1.0")))
                .isEqualTo("notes 1.0 is already published with the same bytes. Nothing changed.\n");
        desk.succeeds("release v2.0.0 --artifact any=notes-2.0");
        assertThat(desk.files()).isEqualTo(before);
    }

    @Test
    void aPublishedVersionNeverChangesHoweverItIsSpelled() throws IOException {
        desk.succeeds(desk.releaseOf("1.0"));
        assertThat(desk.refuses(desk.releaseOf("1.0.0")))
                .isEqualTo("notes 1.0 is already published, and its files or settings for any differ."
                        + " A release never changes: publish a new version.");
        desk.configure("[service]\nrun = ['serve']");
        assertThat(desk.refuses(desk.releaseOf("1.0"))).startsWith("notes 1.0 is already published");
    }

    @Test
    void onlyANewInstallerRaisesItsSequence() throws IOException {
        desk.succeeds(desk.releaseOf("1.0"));
        desk.succeeds(desk.releaseOf("1.1"));
        assertThat(desk.machine().installer().sequence()).isEqualTo(1);
        desk.write("keelson/kits/installer-any.tar.gz", "a newer installer");
        assertThat(desk.succeeds(desk.releaseOf("1.1"))).endsWith("Some files of the site were updated.\n");
        assertThat(desk.machine().installer().sequence()).isEqualTo(2);
    }

    @Test
    void theSameBytesAgainMendTheReleasesOwnPayload() throws IOException {
        desk.succeeds(desk.releaseOf("1.0"));
        Map<String, String> whole = desk.files();
        String payload = whole.keySet().stream()
                .filter(name -> name.endsWith(".payload"))
                .findFirst()
                .orElseThrow();
        desk.write("site/" + payload, "damaged");

        assertThat(desk.succeeds(desk.releaseOf("1.0")))
                .isEqualTo(
                        "notes 1.0 is already published with the same bytes. Some files of the site were updated.\n");
        assertThat(desk.files()).isEqualTo(whole);
    }

    @Test
    void aChannelMovesBothWaysAndItsSequenceOnlyRises() throws IOException {
        desk.succeeds(desk.releaseOf("1.0"));
        assertThat(desk.succeeds(desk.releaseOf("2.0") + " --channel none")).doesNotContain("Channel");
        assertThat(desk.succeeds("channel stable 2.0.0")).isEqualTo("Channel stable moved from 1.0 to 2.0.\n");
        assertThat(desk.succeeds("channel stable 1.0")).isEqualTo("Channel stable moved back from 2.0 to 1.0.\n");
        assertThat(desk.succeeds("channel stable 1.0")).isEqualTo("Channel stable stays at 1.0.\n");
        assertThat(desk.machine().channel("stable").sequence()).isEqualTo(3);
        assertThat(desk.refuses("channel beta 3.0")).isEqualTo("notes 3.0 is not published. The newest: 2.0, 1.0.");
    }

    @Test
    void aPrereleaseMovesStableWithANoteThatSaysHowToMoveItBack() throws IOException {
        String note = "note: 2.0.0-rc.1 is a pre-release, and stable is the channel that people follow by default."
                + " Release with --channel beta to reach only those who ask."
                + " To move stable back, run: keelson channel stable 1.0+build-7\n";
        desk.succeeds(desk.releaseOf("1.0+build-7"));

        Desk.Result released = desk.run(desk.releaseOf("2.0.0-rc.1"));
        assertThat(released.code()).isZero();
        assertThat(released.err()).isEqualTo(note);
        assertThat(desk.machine().channel("stable").version()).hasToString("2.0.0-rc.1");

        desk.succeeds("channel stable 2.0.0-rc.1 --expires 30d");
        desk.succeeds("channel stable 1.0+build-7");
        desk.succeeds("channel beta 2.0.0-rc.1");
        assertThat(desk.run("channel stable 2.0.0-rc.1").err()).isEqualTo(note);
    }

    @Test
    void aChannelThatExpiredCanBeRenewed() throws IOException {
        assertThat(desk.succeeds(desk.releaseOf("1.0") + " --expires 30d"))
                .contains("Channel stable points at 1.0, and expires at 2030-01-31T00:00:00Z.");
        desk.now = Instant.parse("2030-03-01T00:00:00Z");
        assertThatThrownBy(() -> desk.machine().channel("stable")).isInstanceOf(ReleaseException.class);
        assertThat(desk.succeeds("channel stable 1.0"))
                .isEqualTo("Channel stable stays at 1.0, and no longer expires.\n");
        assertThat(desk.machine().channel("stable").sequence()).isEqualTo(2);
    }

    @Test
    void theRootKeyIsNeededOnlyToStartASite() throws IOException {
        desk.succeeds(desk.releaseOf("1.0"));
        Files.delete(desk.keys.resolve("root.pem"));
        desk.succeeds(desk.releaseOf("2.0"));
        assertThat(desk.refuses(desk.releaseOf("2.0") + " --site new"))
                .startsWith("a new site needs the root key once.");
        assertThat(desk.root.resolve("new")).doesNotExist();
    }

    @Test
    void aSiteIsNotSignedWithOtherKeysOrOverTampering() throws IOException {
        desk.succeeds(desk.releaseOf("1.0"));
        Files.copy(desk.site.resolve("release-1.0.json"), desk.site.resolve("channel-beta.json"));
        assertThat(desk.refuses("channel beta 1.0")).startsWith("the site's channel-beta.json cannot be trusted");
        desk.environment.put("KEELSON_KEYS", "other");
        desk.succeeds("keys create");
        assertThat(desk.refuses(desk.releaseOf("2.0")))
                .startsWith("machines would not accept the site as notes's, signed with the keys in ROOT/other");
    }

    @Test
    void theSampleKeysContinueTheSampleSite() throws IOException {
        Disk.local().deleteTree(desk.keys);
        PathUtils.copyDirectory(Path.of("src/test/resources/samples/keys"), desk.keys);
        PathUtils.copyDirectory(Path.of("src/test/resources/samples/site"), desk.site);
        assertThat(desk.succeeds(desk.releaseOf("2.0.0"))).contains("Channel stable moved from 1.0.0 to 2.0.0.");
        assertThat(desk.fetch("1.0.0").resolve("notes")).hasContent(Desk.script("1.0.0"));
        assertThat(desk.machine().catalog().versions()).hasToString("[1.0.0, 2.0.0]");
        desk.succeeds(desk.releaseOf("2.0.0") + " --site second");
    }

    @ParameterizedTest
    @ValueSource(strings = {"install.sh", "install.ps1", ".draft/post.md"})
    void aFileOfTheProjectsOwnWebSiteIsNeverReplaced(String name) throws IOException {
        Path own = desk.write("site/" + name, "mine");

        assertThat(desk.refuses(desk.releaseOf("1.0"))).startsWith("Keelson did not write ROOT/site/");
        assertThat(own).hasContent("mine");
    }

    @Test
    void aReleaseThatDropsAPlatformSaysWhoIsLeftWithout() throws IOException {
        desk.write("notes", Desk.script("1.0"));
        desk.run("release 1.0 --no-run --artifact linux-x64=notes darwin-x64=notes darwin-arm64=notes");

        assertThat(desk.run("release 1.1 --no-run --artifact linux-x64=notes").err())
                .isEqualTo("note: 1.1 has no build for darwin-x64, darwin-arm64, which 1.0 had."
                        + " A machine there that is offered it cannot install it.\n");
        assertThat(desk.run("release 1.2 --no-run --artifact any=notes").err()).isEmpty();
    }
}
