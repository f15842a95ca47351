package dev.keelson.release;

import static dev.keelson.release.Refusals.assertRefused;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.keelson.release.ReleaseException.Fault;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.FutureTask;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Private certificate authorities and proxies. */
class CompanyNetworkTest {
    private static final byte[] FILE = "content".getBytes(UTF_8);
    private static final char[] PASSWORD = "throwaway".toCharArray();

    @TempDir
    static Path temp;

    private static SSLContext tls;
    private static String bundle;

    @BeforeAll
    static void makeCertificate() throws Exception {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString()));
        command.addAll(List.of(
                "-genkeypair -keyalg EC -alias site -dname CN=site -ext san=ip:127.0.0.1 -keystore store -storepass throwaway"
                        .split(" ")));
        Process keytool = new ProcessBuilder(command)
                .directory(temp.toFile())
                .redirectErrorStream(true)
                .start();
        String output = new String(keytool.getInputStream().readAllBytes(), UTF_8);
        assertThat(keytool.waitFor()).as(output).isZero();

        KeyStore store = KeyStore.getInstance(temp.resolve("store").toFile(), PASSWORD);
        KeyManagerFactory keys = KeyManagerFactory.getInstance("PKIX");
        keys.init(store, PASSWORD);
        tls = SSLContext.getInstance("TLS");
        tls.init(keys.getKeyManagers(), null, null);
        String encoded = Base64.getMimeEncoder()
                .encodeToString(store.getCertificate("site").getEncoded());
        String pem = "# Ours\n-----BEGIN CERTIFICATE-----\n" + encoded + "\n-----END CERTIFICATE-----\n\n# End\n";
        bundle = Files.writeString(temp.resolve("bundle.pem"), pem).toString();
    }

    private static Server secure(Server.Reply reply) throws IOException {
        return new Server(tls.getServerSocketFactory().createServerSocket(), reply);
    }

    private static byte[] fetch(URI site, Map<String, String> environment) throws IOException {
        return Fetch.document(Source.at(site, environment, Optional.of("s3cret"), new StillClock()), "file");
    }

    /** Tunnels to one server, for those who know its password. */
    private static Server proxyTo(Server target) throws IOException {
        return new Server((request, client) -> {
            if (!request.contains("Basic " + Base64.getEncoder().encodeToString("me:p@ss".getBytes(UTF_8)))) {
                Server.status(407, "Proxy-Authenticate: Basic realm=\"office\"").send(request, client);
                return;
            }
            try (Socket onward = new Socket(InetAddress.getLoopbackAddress(), target.port())) {
                Server.start(client, 200);
                Thread.startVirtualThread(
                        new FutureTask<>(() -> client.getInputStream().transferTo(onward.getOutputStream())));
                onward.getInputStream().transferTo(client.getOutputStream());
            }
        });
    }

    @Test
    void aCertificateCountsOnlyFromTheMachinesAuthoritiesAndForItsOwnHost() throws IOException {
        try (Server site = secure(Server.file(FILE))) {
            assertRefused(Fault.UNTRUSTED_CERTIFICATE, () -> fetch(site.url(), Map.of()));
            assertRefused(
                    Fault.UNTRUSTED_CERTIFICATE, () -> fetch(site.url(), Map.of("SSL_CERT_FILE", bundle + ".gone")));
            assertRefused(
                    Fault.UNTRUSTED_CERTIFICATE,
                    () -> fetch(URI.create("https://localhost:" + site.port()), Map.of("SSL_CERT_FILE", bundle)));
            assertThat(fetch(site.url(), Map.of("SSL_CERT_FILE", bundle))).isEqualTo(FILE);
        }
    }

    @Test
    void httpsNeverRedirectsToHttp() throws IOException {
        try (Server plain = new Server(Server.file(FILE));
                Server site = secure(Server.status(302, "Location: " + plain.url() + "/file"))) {
            assertThat(assertRefused(Fault.UNREACHABLE, () -> fetch(site.url(), Map.of("SSL_CERT_FILE", bundle))))
                    .hasMessageContaining("not https");
            assertThat(plain.requests).isEmpty();
        }
    }

    @Test
    void aProxyGetsItsPasswordAndTheSiteItsToken() throws IOException {
        try (Server site = secure(Server.file(FILE));
                Server proxy = proxyTo(site)) {
            var environment = Map.of("SSL_CERT_FILE", bundle, "HTTPS_PROXY", "me:p%40ss@127.0.0.1:" + proxy.port());
            assertThat(fetch(site.url(), environment)).isEqualTo(FILE);
            assertThat(proxy.requests)
                    .isNotEmpty()
                    .allSatisfy(request ->
                            assertThat(request).startsWith("CONNECT ").doesNotContain("s3cret"));
            assertThat(site.requests.getFirst()).contains("s3cret").doesNotContain("Basic");
        }
    }

    @Test
    void aWrongProxyPasswordIsTriedOnceAndNamed() throws IOException {
        try (Server site = secure(Server.file(FILE));
                Server proxy = proxyTo(site)) {
            var environment =
                    Map.of("SSL_CERT_FILE", bundle, "https_proxy", "http://me:wrong@127.0.0.1:" + proxy.port());
            assertThat(assertRefused(Fault.PROXY_REFUSED, () -> fetch(site.url(), environment)))
                    .hasMessageContaining("proxy wants");
            assertThat(proxy.requests)
                    .filteredOn(request -> request.contains("Basic"))
                    .hasSize(1);
        }
    }
}
