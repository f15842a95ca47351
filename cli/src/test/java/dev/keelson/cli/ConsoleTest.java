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
    void aLinkIsNeverMadeInAnEmptyDatabaseUnasked() throws IOException {
        assertThat(desk.refuses("console invite")).startsWith("there is no console's database at console.db.");
        assertThat(desk.refuses("console reset ops")).startsWith("there is no console's database");
        assertThat(desk.root.resolve("console.db")).doesNotExist();
        assertThat(desk.succeeds("console invite --create --role viewer --public-url https://console.example.com/"))
                .startsWith("https://console.example.com/join/kinvite_");
        assertThat(desk.refuses("console reset ops")).startsWith("there is no operator called \"ops\".");
    }

    @Test
    void aRoleAGroupOrAnAddressThatCannotBeIsRefusedInOneLine() throws IOException {
        assertThat(desk.refuses("console token x --role root")).startsWith("a role is viewer, operator or admin.");
        assertThat(desk.refuses("console token x --group eu")).contains("Add --enrolment");
        assertThat(desk.refuses("console token x --enrolment --role admin")).contains("Leave out --role");
        assertThat(desk.refuses("console --port 0 --public-url console.example.com"))
                .startsWith("a public address is like");
        assertThat(desk.refuses("console --port 0 --trusted-proxy 10.0.0.0/99")).startsWith("a trusted proxy is");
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
        assertThat(desk.refuses("console token a(b)"))
                .contains("1 to 40 characters")
                .doesNotContain("..");
    }
}
