package dev.keelson.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Where the real products are. */
final class Products {
    private Products() {}

    static Path condaForge(String name, String version) throws IOException {
        Path prefix = Path.of(System.getenv("HOME"), ".cache/keelson-rigs", name + "-" + version);
        if (!Files.exists(prefix)) {
            throw new IOException(
                    "first run: micromamba create -c conda-forge -p %s %s=%s".formatted(prefix, name, version));
        }
        return prefix.resolve("bin").resolve(name);
    }

    /** The end-to-end tests' build fetches these. */
    static Path maven(String version) {
        return Path.of("../e2e/target/products/apache-maven-" + version + ".tar.gz")
                .toAbsolutePath();
    }
}
