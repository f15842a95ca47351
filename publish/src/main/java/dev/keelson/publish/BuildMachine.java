package dev.keelson.publish;

import dev.keelson.os.Clock;
import dev.keelson.os.Disk;
import dev.keelson.os.Processes;
import dev.keelson.publish.jdk.JdkFinder;
import dev.keelson.publish.runtime.Adoptium;
import dev.keelson.publish.runtime.Cache;
import dev.keelson.publish.runtime.Jdks;
import dev.keelson.publish.runtime.Temurin;
import dev.keelson.publish.site.Draft;
import dev.keelson.publish.site.KeyFolder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * The machine that publishes.
 *
 * @param environment gives the proxies, the way to a JDK and to the user's cache, a private site's token, {@code
 *     KEELSON_ADOPTIUM_URL}, {@code KEELSON_QUICK_PACKING} and {@code KEELSON_SIGNING_KEY}
 * @param directory the working directory, absolute
 */
public record BuildMachine(
        Disk disk, Processes processes, Clock clock, Map<String, String> environment, Path directory) {
    /** The signing key that the environment holds, as it does in CI. */
    Optional<String> signingKey() {
        return Optional.ofNullable(environment.get(KeyFolder.VARIABLE)).filter(value -> !value.isEmpty());
    }

    boolean packsQuickly() {
        return !environment.getOrDefault("KEELSON_QUICK_PACKING", "").isEmpty();
    }

    /** The environment for the product and for jlink, neither of which may see the signing key. */
    Map<String, String> childEnvironment() {
        Map<String, String> child = new HashMap<>(environment);
        child.remove(KeyFolder.VARIABLE);
        return child;
    }

    /** The JDKs that one change to a site can use. With {@code fetch} off, they make no request. */
    Jdks jdks(Draft draft, boolean fetch, Consumer<Notice> notices) throws IOException {
        Consumer<String> news = text -> notices.accept(new Notice.AboutJava(text));
        Temurin temurin = new Temurin(disk, draft, cache(draft), new Adoptium(environment, clock, fetch), news);
        return new Jdks(jdkFinder(), temurin, news);
    }

    JdkFinder jdkFinder() {
        return new JdkFinder(processes, childEnvironment(), directory);
    }

    Cache cache(Draft draft) throws IOException {
        return new Cache(disk, Cache.folder(environment).map(directory::resolve).orElse(draft.scratch()));
    }

    /** Leaves out the environment, which may hold the signing key. */
    @Override
    public String toString() {
        return "BuildMachine[" + directory + "]";
    }
}
