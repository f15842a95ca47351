package dev.keelson.dist;

import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import com.sun.net.httpserver.SimpleFileServer;
import dev.keelson.os.Disk;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;

/**
 * Makes the installer's cache of loaded and linked classes, from real runs against a site on loopback.
 *
 * <p>No one run both installs and upgrades, and an AOT recording holds only one. So each run lists the classes that it
 * loaded, and the cache is dumped from all the lists. It holds no machine code, so it suits any CPU.
 */
record Training(Path script, Path keelson, Path runtime, Path work) {
    private static final String PASSWORD = "training";

    void writeCache(Path jar, Path cache) throws IOException {
        HttpsServer server = serve(Files.createDirectories(work.resolve("site")));
        try {
            ProcessBuilder runs = new ProcessBuilder("sh", script.toString()).directory(work.toFile());
            runs.environment().keySet().retainAll(Set.of("PATH"));
            runs.environment()
                    .putAll(Map.of(
                            "KEELSON", keelson.toString(),
                            "RUNTIME", runtime.toString(),
                            "URL", "https://127.0.0.1:" + server.getAddress().getPort()));
            Jdk.run(runs);
        } finally {
            server.stop(0);
        }
        Jdk.run(
                runtime,
                "java",
                "-Xshare:dump",
                "-XX:+AOTClassLinking",
                "-XX:+UseSerialGC",
                "-Xmx512m",
                "-XX:SharedClassListFile=" + Files.write(work.resolve("all.classes"), classes()),
                "-XX:SharedArchiveFile=" + cache,
                "--class-path=" + jar);
    }

    /** Each list numbers its classes in its own way, and only a custom class loader would need the numbers. */
    private Set<String> classes() throws IOException {
        Set<String> lines = new LinkedHashSet<>();
        Path lists = work.resolve("classes");
        for (String list : Disk.local().list(lists)) {
            for (String line : Files.readAllLines(lists.resolve(list))) {
                lines.add(line.replaceFirst(" id: \\d+$", ""));
            }
        }
        return lines;
    }

    /** Real sites are https, and TLS takes many classes. */
    private HttpsServer serve(Path site) throws IOException {
        Path store = work.resolve("site.p12");
        keytool("-genkeypair -keyalg EC -dname CN=training -ext san=ip:127.0.0.1");
        keytool("-exportcert -rfc -file site.pem");
        HttpsServer server = HttpsServer.create(
                new InetSocketAddress(InetAddress.getLoopbackAddress(), 0),
                0,
                "/",
                SimpleFileServer.createFileHandler(site));
        try {
            KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
            keys.init(KeyStore.getInstance(store.toFile(), PASSWORD.toCharArray()), PASSWORD.toCharArray());
            SSLContext tls = SSLContext.getInstance("TLS");
            tls.init(keys.getKeyManagers(), null, null);
            server.setHttpsConfigurator(new HttpsConfigurator(tls));
        } catch (GeneralSecurityException e) {
            throw new IOException("cannot use " + store, e);
        }
        server.start();
        return server;
    }

    private void keytool(String options) throws IOException {
        List<String> words =
                new ArrayList<>(List.of(Jdk.HOME.resolve("bin/keytool").toString()));
        words.addAll(List.of((options + " -keystore site.p12 -storepass " + PASSWORD).split(" ", -1)));
        Jdk.run(new ProcessBuilder(words).directory(work.toFile()));
    }
}
