package dev.keelson.e2e.field;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keelson.e2e.harness.Machine;
import dev.keelson.e2e.harness.Notes;
import dev.keelson.e2e.harness.Sandbox;
import dev.keelson.e2e.harness.Shell;
import dev.keelson.os.Disk;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The script, which visits as curl or Wget, and the installer, which visits as keelson, behind a company's network. */
@Tag("rig")
class OfficeRigTest {
    private static final String INSTALLED = "Installed notes 1.1.0.";

    @AutoClose
    private static final Sandbox SANDBOX = new Sandbox();

    private static Office office;

    private Machine machine;
    private Shell shell;

    @BeforeAll
    static void openOffice() throws IOException {
        office = new Office(SANDBOX, Notes.publisher().site());
    }

    @BeforeEach
    void newMachine() throws IOException {
        machine = SANDBOX.machine(Notes.publisher());
        shell = machine.shell()
                .export("NOTES_RELEASE_URL", office.site())
                .export("SSL_CERT_FILE", office.file("office.pem").toString());
        office.takeVisitors();
    }

    @ParameterizedTest
    @CsvSource({"curl, curl", "wget, Wget"})
    void bothGoThroughAProxyWithAPasswordAndTrustSslCertFile(String tool, String agent) throws IOException {
        shell.without("curl").provide(tool).export("HTTPS_PROXY", office.proxy("secret"));

        shell.run("sh <\"$1/install.sh\"", machine.publisher().site().toString())
                .says(0, INSTALLED);

        assertThat(office.takeVisitors()).containsExactly(Office.PROXIED + " " + agent, Office.PROXIED + " keelson");
    }

    @Test
    void bothHonourNoProxyAndCurlsOwnBundle() throws IOException {
        shell.unset("SSL_CERT_FILE")
                .export("CURL_CA_BUNDLE", office.file("office.pem").toString());
        shell.export("HTTPS_PROXY", office.proxy("secret")).export("NO_PROXY", "example.invalid,127.0.0.1");

        machine.install().says(0, INSTALLED);

        assertThat(office.takeVisitors()).containsExactly(Office.DIRECT + " curl", Office.DIRECT + " keelson");
    }

    @Test
    void bothBlameTheProxyForAWrongPasswordAndDoNotShowIt() throws IOException {
        shell.export("HTTPS_PROXY", office.proxy("mistyped"));

        assertThat(refusals())
                .allSatisfy(
                        line -> assertThat(line).contains("the proxy refused").doesNotContain("mistyped"));
    }

    @Test
    void bothRefuseAnAuthorityThatTheMachineDoesNotKnow() throws IOException {
        shell.unset("SSL_CERT_FILE");

        assertThat(refusals()).allSatisfy(line -> assertThat(line).contains("certificate", "trust"));
    }

    @Test
    void bothTrustTheSystemStoreWhateverElseSslCertFileAdds() throws IOException {
        Mounts mounts = new Mounts(machine, "mount -n --bind " + office.file("certs") + " /etc/ssl/certs");

        shell.export("SSL_CERT_FILE", office.file("stranger.pem").toString());
        mounts.run("install --version 1.0.0").says(0, "Installed notes 1.0.0.");

        shell.unset("SSL_CERT_FILE").unset("NOTES_RELEASE_URL");
        Disk.local().deleteTree(machine.state().resolve("kit"));
        office.takeVisitors();
        mounts.install().says(0, "Upgraded 1.0.0 → 1.1.0.");
        assertThat(office.takeVisitors())
                .as("the mirror is remembered")
                .containsExactly(Office.DIRECT + " curl", Office.DIRECT + " keelson");
    }

    /** What the script says, and then what the installer says once the script needs no download. */
    private List<String> refusals() throws IOException {
        return List.of(
                machine.install("--json").coded(1, "release_unreachable").line(),
                machine.prepared()
                        .install("--json")
                        .coded(1, "release_unreachable")
                        .line());
    }
}
