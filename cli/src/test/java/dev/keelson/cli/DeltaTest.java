package dev.keelson.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keelson.os.Disk;
import dev.keelson.release.Base;
import dev.keelson.release.Build;
import dev.keelson.release.Download;
import dev.keelson.release.Listing;
import dev.keelson.release.Platform;
import dev.keelson.release.Source;
import dev.keelson.release.Version;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** From {@code release} to a machine's disk. */
class DeltaTest {
    private final byte[] library = noise(1, 200_000);
    private final byte[] data = noise(2, 300_000);
    private final List<String> fetched = new ArrayList<>();

    @TempDir
    Path folder;

    private Desk desk;
    private Base base;

    @BeforeEach
    void releaseTheFirstAndInstallIt() throws IOException {
        desk = Desk.ready(folder);
        Files.createDirectory(folder.resolve("build"));
        Files.write(folder.resolve("build/library-1"), library);
        Files.write(folder.resolve("build/data"), data);
        Files.write(folder.resolve("build/empty"), new byte[0]);
        release("1.0", "");
        base = new Base(folder.resolve("base"), listing("1.0"));
        download().unpack(build("1.0"), base.listing(), base.directory(), _ -> {});
        fetched.clear();
    }

    @Test
    void unchangedFilesAreReusedUnderAnyNameAndChangedOnesPatched() throws IOException {
        releaseAChange("");

        upgrade();

        assertThat(fetched).containsExactly("bsdiff");
        assertThat(build("1.1").deltas().getFirst().patch().size()).isLessThan(5_000);
        assertThat(Disk.local().list(folder.resolve("partials"))).isEmpty();
    }

    @Test
    void aMissingOrDamagedDeltaFallsBackToThePayload() throws IOException {
        releaseAChange("");
        Path patch = folder.resolve(
                "site/" + build("1.1").deltas().getFirst().patch().file());
        byte[] bytes = Files.readAllBytes(patch);
        bytes[40] ^= 1;
        Files.write(patch, bytes);
        upgrade();
        Files.delete(patch);
        upgrade();

        assertThat(fetched).containsExactly("bsdiff", "payload", "bsdiff", "payload");
    }

    @Test
    void aChangedShortenedOrMissingBaseFallsBackToThePayload() throws IOException {
        releaseAChange("");
        Files.write(base.directory().resolve("data"), noise(3, data.length));
        upgrade();
        Files.write(base.directory().resolve("data"), new byte[1]);
        upgrade();
        Files.delete(base.directory().resolve("data"));
        upgrade();

        assertThat(fetched).filteredOn("payload"::equals).hasSize(3);
    }

    @Test
    void aBuildThatOnlyAddsOrOnlyRemovesFilesHasADelta() throws IOException {
        Files.delete(folder.resolve("build/empty"));
        desk.succeeds("release 1.1 --no-run --artifact any=build");
        Files.write(folder.resolve("build/more"), noise(4, 1000));
        desk.succeeds("release 1.2 --no-run --artifact any=build");

        upgrade("1.1");
        upgrade("1.2");

        assertThat(fetched).containsExactly("bsdiff", "bsdiff");
    }

    @Test
    void deltasAreOptionalAndNoPartOfWhatMakesAReleaseTheSame() throws IOException {
        releaseAChange("--deltas 0");
        assertThat(build("1.1").deltas()).isEmpty();
        release("1.2", "--deltas 1");
        assertThat(build("1.2").deltas())
                .extracting(delta -> delta.from())
                .containsExactly(build("1.1").listing().sha256());

        assertThat(release("1.2", "")).contains("already published");
        assertThat(desk.run("release 1.3 --deltas -1 --artifact any=build").err())
                .contains("--deltas takes");
    }

    /** One file is renamed, and another has its halves swapped and a few bytes changed. */
    private void releaseAChange(String options) throws IOException {
        Files.move(folder.resolve("build/library-1"), folder.resolve("build/library-2"));
        byte[] changed = Arrays.copyOf(Arrays.copyOfRange(data, 100_000, 300_000), 300_500);
        System.arraycopy(data, 0, changed, 200_500, 100_000);
        for (int i = 0; i < changed.length; i += 1000) {
            changed[i]++;
        }
        Files.write(folder.resolve("build/data"), changed);
        release("1.1", options);
    }

    private String release(String version, String options) throws IOException {
        desk.write("build/notes", Desk.script(version));
        return desk.succeeds(("release " + version + " --artifact any=build " + options).strip());
    }

    private void upgrade() throws IOException {
        upgrade("1.1");
    }

    private void upgrade(String version) throws IOException {
        Path release = Files.createTempDirectory(folder, "").resolve("release");
        Listing listing = listing(version);
        download().unpack(build(version), listing, base, release, (_, _) -> {});
        assertThat(listing.firstDamaged(Disk.local(), release)).isEmpty();
    }

    private Download download() {
        Source site = (file, offset) -> {
            fetched.add(file.substring(file.indexOf('.') + 1));
            return Files.newInputStream(folder.resolve("site/" + file));
        };
        return new Download(site, Disk.local(), folder.resolve("partials"), Runnable::run);
    }

    private Build build(String version) throws IOException {
        return desk.machine()
                .release(Version.parse(version).orElseThrow())
                .builds()
                .get(Platform.ANY);
    }

    private Listing listing(String version) throws IOException {
        return desk.machine().listing(build(version));
    }

    private static byte[] noise(long seed, int length) {
        byte[] bytes = new byte[length];
        new Random(seed).nextBytes(bytes);
        return bytes;
    }
}
