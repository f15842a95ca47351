package dev.keelson.cli;

import dev.keelson.cli.site.Live;
import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The option of every command that changes a site. */
final class FromOption {
    @Option(
            names = "--from",
            paramLabel = "URL",
            description =
                    "Continue from the site that is served there. The folder then gets only what must be uploaded.")
    @Nullable
    String url;

    Optional<Live> live(Invocation invocation, String product) throws IOException {
        return url == null
                ? Optional.empty()
                : Optional.of(Live.at(url, product, invocation.environment(), invocation.clock()));
    }
}
