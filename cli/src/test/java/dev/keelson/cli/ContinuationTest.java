package dev.keelson.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpHandlers;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.SimpleFileServer;
import dev.keelson.release.Authority;
import dev.keelson.release.Catalog;
import dev.keelson.release.KeyList;
import dev.keelson.release.Publisher;
import dev.keelson.release.SigningKey;
import dev.keelson.release.SiteFile;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** CI has an empty folder and the signing key alone. The live site is private and, like S3, answers 403 for 404. */
class ContinuationTest {
    private Desk owner;
    private Desk ci;
    private HttpServer host;
    private String from;

    @BeforeEach
    void setUp(@TempDir Path first, @TempDir Path second) throws IOException {
        owner = Desk.ready(first);
        owner.succeeds(owner.releaseOf("1.0"));
        host = HttpServer.create(
                new InetSocketAddress(InetAddress.getLoopbackAddress(), 0),
                0,
                "/",
                HttpHandlers.handleOrElse(
                        request -> "Bearer secret"
                                        .equals(request.getRequestHeaders().getFirst("Authorization"))
                                && Files.exists(Path.of(
                                        owner.site + request.getRequestURI().getPath())),
                        SimpleFileServer.createFileHandler(owner.site),
                        HttpHandlers.of(403, new Headers(), "")));
        host.start();
        from = " --from http://127.0.0.1:" + host.getAddress().getPort();
        ci = new Desk(second);
        ci.configure("");
        ci.environment.put("NOTES_RELEASE_TOKEN", "secret");
        giveCiTheKey();
    }

    @AfterEach
    void stopHost() {
        host.stop(0);
    }

    @Test
    void theFolderHoldsJustWhatMustBeUploaded() throws Exception {
        ci.succeeds(ci.releaseOf("2.0") + from);
        ci.succeeds("channel beta 1.0" + from);
        assertThat(ci.files().keySet().stream().map(name -> name.replaceFirst("^\\p{XDigit}{64}", "")))
                .containsExactlyInAnyOrder(
                        ".lock",
                        ".listing",
                        ".payload",
                        "release-2.0.json",
                        "catalog.json",
                        "channel-stable.json",
                        "channel-beta.json");
        assertThat(ci.refuses("channel beta 2.0")).endsWith("pass --from URL.");

        upload();
        assertThat(owner.machine().channel("stable").sequence()).isEqualTo(2);
        assertThat(owner.machine().catalog().versions()).hasToString("[1.0, 2.0]");
        assertThat(owner.fetch("2.0").resolve("notes")).hasContent(Desk.script("2.0"));
        assertThat(ci.succeeds(ci.releaseOf("2.0") + from)).endsWith("Nothing changed.\n");
        assertThat(ci.files()).isEmpty();
    }

    @Test
    void aHostCannotPutItsOwnRootAboveTheSigningKey() throws IOException {
        SigningKey other = SigningKey.generate();
        Publisher byOther = new Publisher("notes", List.of(other));
        KeyList both = new KeyList(2, List.of(owner.machine().keys().keys().getFirst(), other.publicKey()), List.of());
        serve(Publisher.keys("notes", both, other, List.of()));
        serve(byOther.catalog(new Catalog(List.of(), List.of())));
        assertThat(ci.refuses(ci.releaseOf("2.0") + from))
                .contains("keys.json is not signed by the publisher's root key");
        serve(byOther.anchor(other.publicKey()));
        assertThat(ci.refuses(ci.releaseOf("2.0") + from)).contains("anchor.json is not signed by this key");
    }

    @Test
    void aHostCannotHaveAVersionPublishedAgainByHidingIt() throws IOException {
        Files.delete(owner.site.resolve("release-1.0.json"));
        assertThat(ci.refuses(ci.releaseOf("1.0") + from)).startsWith("the site's release-1.0.json cannot be trusted");
    }

    @Test
    void aChannelThatAnUploadLostComesBackAboveItsOldSequence() throws Exception {
        owner.succeeds("channel stable 1.0 --expires 1d");
        Authority before = owner.machine();
        before.channel("stable");
        Files.delete(owner.site.resolve("channel-stable.json"));
        ci.succeeds("channel stable 1.0 --from " + owner.site.toUri());
        upload();
        assertThat(owner.machine(before.trust()).channel("stable").expires()).isEmpty();
    }

    @Test
    void afterARotationOnlyTheNewKeyPublishesAndItPinsTheNewRoot() throws Exception {
        owner.succeeds("keys rotate --root");
        assertThat(ci.refuses(ci.releaseOf("2.0") + from)).endsWith("After a rotation, set it to the new signing.pem.");
        giveCiTheKey();
        ci.write("keelson/kits/installer-any.tar.gz", "a newer installer");
        ci.succeeds(ci.releaseOf("2.0") + from);
        assertThat(ci.site.resolve("install.sh"))
                .content()
                .contains(owner.machine().trust().rootKey());
    }

    @Test
    void aFolderThatIsBehindTheLiveSiteIsRefused() throws IOException {
        ci.succeeds(ci.releaseOf("2.0") + from);
        owner.succeeds(owner.releaseOf("1.1"));
        assertThat(ci.refuses("channel beta 1.0" + from)).startsWith("the site's folder is behind the live site");
    }

    @Test
    void theProgramThatIsTriedNeverSeesTheKey() throws IOException {
        ci.write("notes", "#!/bin/sh\n[ -z \"$KEELSON_SIGNING_KEY\" ] && echo notes 2.0\n");
        assertThat(ci.succeeds("release 2.0 --artifact any=notes" + from)).startsWith("Published");
    }

    @Test
    void aKeyOnOneLineIsReadAndWhatIsMissingIsNamed() throws IOException {
        ci.environment.computeIfPresent("KEELSON_SIGNING_KEY", (_, pem) -> pem.replace("\n", "\\n"));
        assertThat(ci.refuses(ci.releaseOf("2.0"))).startsWith("a signing key alone cannot start a site.");
        ci.succeeds("channel beta 1.0" + from);
        ci.environment.put("KEELSON_SIGNING_KEY", "signing.pem");
        assertThat(ci.refuses("channel beta 1.0" + from)).endsWith("Set it to the text of signing.pem.");
        ci.environment.remove("NOTES_RELEASE_TOKEN");
        assertThat(ci.refuses("channel beta 1.0" + from)).endsWith("If the site is private, set NOTES_RELEASE_TOKEN.");
    }

    private void giveCiTheKey() throws IOException {
        ci.environment.put("KEELSON_SIGNING_KEY", Files.readString(owner.keys.resolve("signing.pem")));
    }

    private void upload() throws Exception {
        ci.shell("mv site/* '" + owner.site + "'; rm -r site");
    }

    private void serve(SiteFile file) throws IOException {
        Files.write(owner.site.resolve(file.name()), file.bytes());
    }
}
