package dev.keelson.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keelson.e2e.harness.Greeter;
import dev.keelson.e2e.harness.Machine;
import dev.keelson.e2e.harness.Publisher;
import dev.keelson.e2e.harness.Sandbox;
import dev.keelson.json.Json;
import dev.keelson.os.Disk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The site is altered between a release and the upgrade to it. */
class TamperingTest {
    @AutoClose
    private static final Sandbox SANDBOX = new Sandbox();

    private static Publisher publisher;
    private static Path site;

    private Machine machine;

    @BeforeAll
    static void publishTwoVersions() throws IOException {
        publisher = Greeter.published(SANDBOX);
        Greeter.release(publisher, "1.1.0");
        site = publisher.site();
    }

    @BeforeEach
    void installTheFirst() throws IOException {
        machine = SANDBOX.machine(publisher).prepared();
        machine.install("--version", "1.0.0").exits(0);
    }

    @Test
    void anAlteredOrSwappedDocumentChangesNothing() throws IOException {
        for (String name : List.of("keys.json", "channel-stable.json", "release-1.1.0.json")) {
            Json envelope = Json.parse(Files.readAllBytes(site.resolve(name)));
            byte[] altered = payloadOf(name).put("note", "altered").bytes();
            envelope.put("payload", Base64.getEncoder().encodeToString(altered));
            assertThat(refusalOf(name, envelope.bytes())).as(name).isEqualTo("signature_invalid");
        }
        assertThat(refusalOf("release-1.1.0.json", Files.readAllBytes(site.resolve("release-1.0.0.json"))))
                .isIn("signature_invalid", "release_invalid");

        machine.install().says(0, "Upgraded 1.0.0 → 1.1.0.");
    }

    @Test
    void anAlteredOrShortenedListingOrPayloadChangesNothing() throws IOException {
        String release = payloadOf("release-1.1.0.json").toString();
        List<String> blobs = Disk.local().list(site).stream()
                .filter(name -> name.length() > 64 && release.contains(name.substring(0, 64)))
                .toList();
        assertThat(blobs).hasSize(2);

        for (String name : blobs) {
            byte[] bytes = Files.readAllBytes(site.resolve(name));
            assertThat(refusalOf(name, Arrays.copyOf(bytes, bytes.length - 1))).isEqualTo("download_corrupt");
            bytes[bytes.length / 2] ^= 1;
            assertThat(refusalOf(name, bytes)).isEqualTo("download_corrupt");
        }

        machine.install().says(0, "Upgraded 1.0.0 → 1.1.0.");
    }

    private Json payloadOf(String document) throws IOException {
        return Json.parse(Base64.getDecoder()
                .decode(Json.parse(Files.readAllBytes(site.resolve(document))).text("payload")));
    }

    /** Upgrades while one file of the site holds other bytes, and returns the code that it fails with. */
    private String refusalOf(String name, byte[] tampered) throws IOException {
        byte[] original = Files.readAllBytes(site.resolve(name));
        Files.write(site.resolve(name), tampered);
        Json result = machine.install("--json").exits(1).json();
        Files.write(site.resolve(name), original);

        assertThat(result.text("line")).endsWith("Nothing changed; 1.0.0 is still installed.");
        machine.product("--version").says(0, "greeter 1.0.0");
        return result.text("code");
    }
}
