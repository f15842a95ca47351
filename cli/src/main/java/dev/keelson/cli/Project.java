package dev.keelson.cli;

import dev.keelson.cli.config.Config;
import dev.keelson.cli.refusal.Refusal;
import dev.keelson.cli.site.Keys;
import dev.keelson.cli.site.Site;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The description and the site that a command works on, as the publisher named them. */
record Project(Invocation invocation, String configName, String siteName) {
    Path configFile() throws Refusal {
        return invocation.resolve(configName);
    }

    Config config() throws IOException {
        return Config.read(configFile(), configName);
    }

    /** The site's folder, which need not exist yet. */
    Path site() throws IOException {
        Path site = real(invocation.resolve(siteName));
        if (Files.exists(site) && !Files.isDirectory(site)) {
            throw new Refusal(siteName + " is not a folder. Name the site's folder with --site.");
        }
        return site;
    }

    /** For a command that cannot start a site. */
    void requireSite(FromOption from) throws IOException {
        if (from.url == null) {
            existingSite();
        }
    }

    Path existingSite() throws IOException {
        if (!Files.exists(site())) {
            throw new Refusal("there is no site in \"" + siteName + "\" yet. Publish one with: keelson release");
        }
        return site();
    }

    Site open(String product, FromOption from) throws IOException {
        return Site.open(invocation.disk(), site(), product, keys(product), from.live(invocation, product));
    }

    Keys keys(String product) throws IOException {
        Keys keys = invocation.keys(product);
        if (real(keys.folder()).startsWith(site())) {
            throw new Refusal("the keys' folder " + keys.folder()
                    + " is inside the site, where anyone could fetch them. Set KEELSON_KEYS to a folder outside it.");
        }
        return keys;
    }

    /** Resolves the links in as much of the path as exists. */
    static Path real(Path path) throws IOException {
        Path parent = path.getParent();
        return parent == null || Files.exists(path)
                ? path.toRealPath()
                : real(parent).resolve(path.getFileName());
    }
}
