package dev.keelson.entries;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RemoteUpgradesTest {
    /** A request as format 1 keeps it. Never change it: add another. */
    private static final String SAMPLE = "{\"format\":1,\"operationId\":\"abc\"}";

    private static final String SAMPLE_NAME = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad";

    @TempDir
    Path state;

    @TempDir
    Path inbox;

    @Test
    void aRequestOfAnEarlierRunIsReportedUntilTheListenerTakesItWhateverLiesBesideIt() throws Exception {
        Files.writeString(inbox.resolve(SAMPLE_NAME + ".json"), SAMPLE);
        Files.writeString(inbox.resolve("later.json"), "{\"format\":2}");
        Files.writeString(
                Files.createDirectory(state.resolve("receipts")).resolve(SAMPLE_NAME),
                "{\"operationId\":\"abc\",\"outcome\":\"promoted\",\"exitCode\":0,\"line\":\"Upgraded.\"}");
        AtomicBoolean online = new AtomicBoolean();
        CompletableFuture<Report> taken = new CompletableFuture<>();

        RemoteUpgrades upgrades = entries(Optional.of(state)).remoteUpgrades(inbox, receipt -> {
            if (!online.getAndSet(true)) {
                throw new IOException("offline");
            }
            taken.complete(receipt);
        });

        try (upgrades) {
            assertThat(taken.get(60, SECONDS).operationId()).contains("abc");
            assertThat(inbox.resolve("later.json")).exists();
        }
    }

    @Test
    void whatCouldBeAnAddressACommandOrAnOptionIsRefusedAndNotRecorded() throws IOException {
        try (RemoteUpgrades upgrades = entries(Optional.of(state)).remoteUpgrades(inbox, receipt -> {})) {
            for (String version :
                    List.of("", "--allow-downgrade", "1.0 --system", "http://127.0.0.1/1", "1;id", "1/../2", "1.0\n")) {
                assertThatIllegalArgumentException().isThrownBy(() -> upgrades.request("id", version, "Zoë"));
            }
            for (String text : List.of("", "a\nNOTES_RELEASE_URL=b", "a\0", "a".repeat(257))) {
                assertThatIllegalArgumentException().isThrownBy(() -> upgrades.request(text, "1.0", "Zoë"));
                assertThatIllegalArgumentException().isThrownBy(() -> upgrades.request("id", "1.0", text));
            }
        }
        assertThat(inbox).isEmptyDirectory();
    }

    @Test
    void anApproverMayHoldAnUnassignedCodePointButNoFormatCharacter() throws IOException {
        int unassigned = 0x1faff;
        assertThat(Character.isDefined(unassigned)).isFalse();

        try (RemoteUpgrades upgrades = entries(Optional.empty()).remoteUpgrades(inbox, receipt -> {})) {
            assertThatIllegalArgumentException().isThrownBy(() -> upgrades.request("id", "1.0", "a\u200db"));
            assertThat(upgrades.request("id", "1.0", "Zoë " + Character.toString(unassigned))
                            .code())
                    .contains("not_managed");
        }
    }

    @Test
    void aProductThatWasInstalledAnotherWayIsHeldAndNamesTheScript() throws IOException {
        Report report = entries(Optional.empty()).check();

        assertThat(report.code()).contains("not_managed");
        assertThat(report.newerVersion()).isEmpty();
        assertThat(report.line()).endsWith("Next: run curl -fsSL http://127.0.0.1:1/install.sh | sh.");
    }

    private static Entries entries(Optional<Path> state) {
        return new Entries(new Bootstrap("notes", URI.create("http://127.0.0.1:1/"), state, Map.of()));
    }
}
