package dev.keelson.release;

import static dev.keelson.release.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.keelson.os.Disk;
import dev.keelson.release.ReleaseException.Fault;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.GZIPInputStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.lifecycle.AfterTry;
import net.jqwik.api.lifecycle.BeforeTry;

class PayloadTest {
    private final Disk disk = Disk.local();
    private Path temp;

    @BeforeTry
    void makeDirectory() throws IOException {
        temp = Files.createTempDirectory("payload");
    }

    @AfterTry
    void removeDirectory() throws IOException {
        disk.deleteTree(temp);
    }

    private void unpack(MemorySite site, Build build) throws IOException {
        new Download(site, disk, temp, Runnable::run)
                .unpack(build, site.authority().listing(build), temp.resolve("release"), _ -> {});
    }

    @Provide
    Arbitrary<List<Integer>> sizes() {
        int member = Member.PLAIN_BYTES;
        return Arbitraries.of(0, 1, 1000, member - 1, member, member + 1).list().ofMaxSize(4);
    }

    @Provide
    Arbitrary<Damage> damage() {
        return Damage.any();
    }

    @Property(seed = "1", tries = 20)
    void anyFilesPackReproduciblyAsPlainGzipAndComeBack(@ForAll("sizes") List<Integer> sizes) throws IOException {
        byte[][] contents = sizes.stream().map(MemorySite::noise).toArray(byte[][]::new);
        MemorySite site = new MemorySite();
        Build build = site.pack(contents);
        assertThat(new MemorySite().pack(contents)).isEqualTo(build);

        unpack(site, build);
        try (InputStream gunzip = new GZIPInputStream(site.open(build.payload().file(), 0))) {
            for (int i = 0; i < contents.length; i++) {
                assertThat(Files.readAllBytes(temp.resolve("release/" + i)))
                        .isEqualTo(contents[i])
                        .isEqualTo(gunzip.readNBytes(contents[i].length));
            }
            assertThat(gunzip).isEmpty();
        }
    }

    @Property(seed = "1", tries = 150)
    void aDamagedPayloadOrListingIsRefusedAndLeavesNothing(@ForAll("damage") Damage damage, @ForAll boolean payload)
            throws IOException {
        MemorySite site = new MemorySite();
        Build build = site.pack(MemorySite.noise(300), new byte[Member.PLAIN_BYTES]);
        byte[] spoilt = site.files.compute(
                (payload ? build.payload() : build.listing()).file(), (_, bytes) -> damage.of(bytes));
        assertRefused(
                spoilt.length > 0 && spoilt[0] == '<' ? Fault.INTERCEPTED : Fault.CORRUPT, () -> unpack(site, build));
        assertThat(temp).isEmptyDirectory();
    }
}
