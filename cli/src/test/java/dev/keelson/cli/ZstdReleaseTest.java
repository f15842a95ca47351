package dev.keelson.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.github.luben.zstd.ZstdInputStream;
import dev.keelson.release.Blob;
import dev.keelson.release.Platform;
import dev.keelson.release.ZstdPayload;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ZstdReleaseTest {
    @TempDir
    Path folder;

    private Desk desk;

    @BeforeEach
    void prepare() throws IOException {
        desk = Desk.ready(folder);
        desk.write("build/notes", Desk.script("1.0"));
    }

    @Test
    void aLargePayloadIsPublishedAgainAsZstdWithTheSameContent() throws IOException {
        release(echoes(2_500_000));

        Blob gzip = desk.build("1.0", Platform.ANY).payload();
        try (InputStream one = new GZIPInputStream(Files.newInputStream(inSite(gzip)));
                InputStream other = new ZstdInputStream(
                        Files.newInputStream(inSite(zstd("1.0").getFirst().blob())))) {
            assertThat(other.readAllBytes()).isEqualTo(one.readAllBytes());
        }
        assertThat(zstd("1.0").getFirst().of()).isEqualTo(gzip.sha256());
        assertThat(desk.succeeds("release 1.0 --artifact any=build")).contains("already published");
    }

    @Test
    void quickPackingGivesALargerBlob(@TempDir Path elsewhere) throws IOException {
        byte[] data;
        try (InputStream classes = Files.newInputStream(Path.of(System.getProperty("java.home"), "lib/modules"))) {
            data = classes.readNBytes(6_000_000);
        }
        release(data);
        long thorough = zstd("1.0").getFirst().blob().size();

        folder = elsewhere;
        prepare();
        desk.environment.put("KEELSON_QUICK_PACKING", "1");
        release(data);

        assertThat(zstd("1.0").getFirst().blob().size()).isGreaterThan(thorough);
    }

    @Test
    void aSmallOneIsNot() throws IOException {
        release(echoes(1_000_000));
        assertThat(zstd("1.0")).isEmpty();
    }

    @Test
    void norIsOneThatZstdHardlyShrinksFurther() throws IOException {
        release(letters(2_500_000));

        assertThat(zstd("1.0")).isEmpty();
        assertThat(desk.files().keySet()).noneMatch(name -> name.endsWith(".zst"));
    }

    @Test
    void aBlobThatTheSiteHasLostIsMadeAgainForTheNextReleaseThatNamesIt() throws IOException {
        release(echoes(2_500_000));
        Files.delete(inSite(zstd("1.0").getFirst().blob()));

        desk.succeeds("release 1.1 --deltas 0 --no-run --artifact any=build");

        assertThat(inSite(zstd("1.1").getFirst().blob())).exists();
    }

    private void release(byte[] data) throws IOException {
        Files.write(folder.resolve("build/data"), data);
        desk.succeeds("release 1.0 --artifact any=build");
    }

    private List<ZstdPayload> zstd(String version) throws IOException {
        return desk.build(version, Platform.ANY).zstd();
    }

    private Path inSite(Blob blob) {
        return folder.resolve("site/" + blob.file());
    }

    /** Six random bits in each byte, which both formats pack to three quarters. */
    private static byte[] letters(int size) {
        byte[] bytes = new byte[size];
        new Random(1).nextBytes(bytes);
        for (int i = 0; i < size; i++) {
            bytes[i] &= 63;
        }
        return bytes;
    }

    /** The same, but repeating from further back than gzip looks. */
    private static byte[] echoes(int size) {
        byte[] bytes = letters(size);
        for (int i = 100_000; i < size; i++) {
            bytes[i] = bytes[i - 100_000];
        }
        return bytes;
    }
}
