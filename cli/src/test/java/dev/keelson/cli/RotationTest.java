package dev.keelson.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.keelson.os.Disk;
import dev.keelson.release.Authority;
import dev.keelson.release.SigningKey;
import dev.keelson.release.Trust;
import dev.keelson.release.Version;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RotationTest {
    private Desk desk;
    private Trust installed;
    private String oldSigner;

    @BeforeEach
    void setUp(@TempDir Path folder) throws IOException {
        desk = Desk.ready(folder);
        desk.succeeds(desk.releaseOf("1.0"));
        installed = readAll(desk.machine());
        oldSigner = publicHalf("signing.pem");
    }

    @Test
    void whereverARotationDiesTheSiteIsWholeAndTheSameCommandFinishesIt() throws Exception {
        desk.shell("mkdir before; cp -R site home before");
        List<String> renames = new ArrayList<>();
        desk.disk = DyingDisk.atRename(Integer.MAX_VALUE, _ -> true, renames);
        desk.succeeds("keys rotate --root");
        assertThat(renames)
                .containsSubsequence("next-signing.pem", "channel-stable.json", "keys.json", "install.sh", "root.pem");

        for (int survived = 0; survived < renames.size(); survived++) {
            desk.shell("rm -r site home; cp -R before/* .");
            desk.disk = DyingDisk.atRename(survived, _ -> true, new ArrayList<>());
            assertThat(desk.run("keys rotate --root").code()).isEqualTo(1);
            Trust meanwhile = readAll(desk.machine(installed));
            readAll(desk.machine(Trust.pin(pinnedRoot())));

            desk.disk = Disk.local();
            if (survived > 0) {
                assertThat(desk.run("channel beta 1.0").err()).contains("Finish it with: keelson keys rotate");
            }
            desk.succeeds("keys rotate --root");
            assertThat(readAll(desk.machine(meanwhile)).rootKey())
                    .isNotEqualTo(installed.rootKey())
                    .isEqualTo(publicHalf("root.pem"))
                    .isEqualTo(pinnedRoot());
            assertThat(desk.machine().keys().keys()).containsExactly(publicHalf("signing.pem"));
            assertThat(desk.machine().keys().revoked()).contains(oldSigner);
        }
    }

    @Test
    void aLostSigningKeyIsReplacedAndTheRootStays() throws IOException {
        Files.delete(desk.keys.resolve("signing.pem"));
        assertThat(desk.succeeds("keys rotate")).startsWith("Replaced the signing key in ");
        desk.succeeds(desk.releaseOf("2.0"));
        assertThat(readAll(desk.machine(installed)).rootKey()).isEqualTo(installed.rootKey());
    }

    @Test
    void whatTheRevokedKeySignedAloneIsRefused() throws Exception {
        desk.shell("cp site/channel-stable.json old.json");
        desk.succeeds("keys rotate");
        desk.shell("cp old.json site/channel-stable.json");
        assertThatThrownBy(() -> desk.machine(installed).channel("stable"))
                .hasMessageContaining("not signed by a current key");
    }

    @Test
    void aRefusedRotationLeavesTheKeysAsTheyWere() throws Exception {
        desk.shell("cp site/catalog.json site/release-1.0.json");
        assertThat(desk.refuses("keys rotate --root")).startsWith("the site's release-1.0.json cannot be trusted");
        Files.delete(desk.keys.resolve("root.pem"));
        assertThat(desk.refuses("keys rotate")).startsWith("a rotation needs the site's root key.");
        assertThat(Disk.local().list(desk.keys)).containsExactly(".lock", "public.json", "signing.pem");
    }

    @Test
    void aSiteThatExistsOnlyOnItsHostIsRotatedFromThere() throws Exception {
        desk.succeeds("keys rotate --root --site upload --from " + desk.site.toUri());
        desk.shell("cp upload/* site");
        assertThat(readAll(desk.machine(installed)).rootKey())
                .isEqualTo(publicHalf("root.pem"))
                .isEqualTo(pinnedRoot());
    }

    private static Trust readAll(Authority machine) throws IOException {
        machine.installer();
        machine.channel("stable");
        for (Version version : machine.catalog().versions()) {
            machine.release(version);
        }
        return machine.trust();
    }

    private String publicHalf(String name) throws IOException {
        return SigningKey.parse(Files.readString(desk.keys.resolve(name))).publicKey();
    }

    private String pinnedRoot() throws IOException {
        return Files.readString(desk.site.resolve("install.sh")).replaceFirst("(?s).*pin_root='(.*?)'.*", "$1");
    }
}
