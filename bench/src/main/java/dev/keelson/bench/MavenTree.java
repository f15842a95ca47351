package dev.keelson.bench;

import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.Writer;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.update4j.Archive;
import org.update4j.Configuration;
import org.update4j.FileMetadata;
import org.update4j.UpdateOptions;

/** Maven 3.9.8 to 3.9.9, beside update4j, which fetches the files that differ and does not run the result. */
final class MavenTree {
    private static final String OLD = "3.9.8";
    private static final String NEW = "3.9.9";

    private MavenTree() {}

    /** The peer's process: updates the tree that the configuration at this address describes. */
    public static void main(String[] arguments) throws IOException {
        Path archive = Path.of("update.zip");
        try (Reader in = new InputStreamReader(URI.create(arguments[0]).toURL().openStream(), StandardCharsets.UTF_8)) {
            Throwable failure = Configuration.read(in)
                    .update(UpdateOptions.archive(archive))
                    .getException();
            if (failure != null) {
                throw new IOException(failure);
            }
        }
        Archive.read(archive).install();
    }

    static void measure(Path lab) throws IOException {
        Shop shop = new Shop(lab, "maven", "command = 'bin/mvn'");
        shop.release(OLD, Products.maven(OLD), 1);
        shop.release(NEW, Products.maven(NEW), 1);
        Account person = Account.in(lab);
        Shop peer = new Shop(lab, "peer", "");
        Account other = Account.in(lab);
        describe(peer);
        String update = "\"$JAVA_HOME/bin/java\" -cp '%s' %s %s/config.xml"
                .formatted(System.getProperty("java.class.path"), MavenTree.class.getName(), peer.url());

        double[] times = Table.medians(
                5,
                () -> {
                    person.run(shop.install(OLD));
                    shop.takeSent();
                    return person.time(shop.install());
                },
                () -> {
                    other.run("rm -rf tree; " + unpack(OLD, "tree"));
                    peer.takeSent();
                    return other.time(update);
                });
        double sent = shop.takeSent() / 1e6;
        Table.ratio(
                "Bytes fetched for Maven, against its tarball",
                sent,
                Files.size(Products.maven(NEW)) / 1e6,
                "MB",
                0.35);
        Table.beside("Bytes fetched for Maven, against update4j", sent, peer.takeSent() / 1e6, "MB");
        Table.beside("Maven upgrade, against update4j", times[0], times[1], "ms");
    }

    private static void describe(Shop peer) throws IOException {
        peer.publisher().run(unpack(NEW, "site"));
        Path site = peer.publisher().home().resolve("site");
        Configuration configuration = Configuration.builder()
                .baseUri(peer.url())
                .basePath("${user.dir}/tree")
                .files(FileMetadata.streamDirectory(site)
                        .map(file ->
                                file.path(site.relativize(file.getSource())).ignoreBootConflict()))
                .build();
        try (Writer out = Files.newBufferedWriter(site.resolve("config.xml"))) {
            configuration.write(out);
        }
    }

    private static String unpack(String version, String folder) {
        return "mkdir %2$s; tar -xzf '%1$s' -C %2$s --strip-components=1".formatted(Products.maven(version), folder);
    }
}
