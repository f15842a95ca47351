package dev.keelson.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.PipedReader;
import java.io.PipedWriter;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class ConsoleTest {
    private Desk desk;

    @BeforeEach
    void describeAProductAndKeepNoKeys(@TempDir Path folder) throws IOException {
        desk = new Desk(folder);
        desk.configure("");
        desk.write("site/digits", "0123456789");
    }

    @Test
    void withNoSetUpItServesTheSiteOnLoopbackAndPrintsALinkThatWorks() throws Exception {
        PipedReader said = new PipedReader();
        PipedWriter out = new PipedWriter(said);
        Thread server = Thread.ofPlatform().start(() -> desk.run("console --port 0", out, out));
        try {
            BufferedReader lines = new BufferedReader(said);
            assertThat(lines.readLine()).matches("Serving site and the console at http://127\\.0\\.0\\.1:[1-9]\\d+");
            String link = lines.readLine().replaceFirst(".* ", "");
            String address = link.replaceFirst("/join/.*", "");

            assertThat(desk.shell("curl -fsS --noproxy '*' %s/healthz %s/digits %s".formatted(address, address, link)))
                    .startsWith("ok\n0123456789")
                    .contains("Become an operator");
        } finally {
            server.interrupt();
            server.join();
        }
    }

    @Test
    void tokensAndLinksComeFromTheDatabaseThatIsNamed() {
        desk.environment.put("KEELSON_DATABASE", "sqlite:other.db");

        assertThat(desk.succeeds("console token deploy")).matches("kapi_\\w{48}\n");
        assertThat(desk.succeeds("console token --enrolment office --database third.db"))
                .startsWith("kenrol_");
        assertThat(desk.succeeds("console invite --port 9000")).startsWith("http://127.0.0.1:9000/join/kinvite_");
        assertThat(desk.root.resolve("other.db")).exists();
        assertThat(desk.root.resolve("third.db")).exists();
        assertThat(desk.root.resolve("console.db")).doesNotExist();
    }

    @Test
    void aDatabaseThatCannotServeIsRefusedInOneLine() throws IOException {
        assertThat(desk.refuses("console --database site/fleet.db")).contains("is inside the site");
        assertThat(desk.refuses("console --database keelson.toml"))
                .startsWith("cannot use the database keelson.toml: ");
        assertThat(desk.refuses("console --database no/folder.db"))
                .startsWith("cannot use the database no/folder.db: ");
        assertThat(desk.refuses("console --database mysql://root:hunter2@127.0.0.1:1/x"))
                .contains("postgresql://")
                .doesNotContain("hunter2");
        assertThat(desk.refuses("console token a/b"))
                .contains("1 to 40 letters")
                .doesNotContain("..");
    }
}
