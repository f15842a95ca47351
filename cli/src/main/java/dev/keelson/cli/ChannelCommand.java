package dev.keelson.cli;

import dev.keelson.cli.refusal.Refusal;
import dev.keelson.cli.site.Move;
import dev.keelson.cli.site.Site;
import dev.keelson.release.Version;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "channel", description = "Points a channel at a release.")
final class ChannelCommand implements Keelson.Action {
    @Parameters(index = "0", paramLabel = "NAME", description = "The channel, which is created if it is new.")
    String name = "";

    @Parameters(index = "1", paramLabel = "VERSION", description = "A published version.")
    String version = "";

    @Option(names = "--expires", paramLabel = "WHEN", description = Arguments.EXPIRES)
    @Nullable
    String expires;

    @Mixin
    FromOption from = new FromOption();

    @Override
    public void run(Invocation invocation, Project project) throws IOException {
        String channel = Arguments.channel(name);
        Version wanted = Arguments.version(version);
        Optional<Instant> expiry = Arguments.expiry(expires, invocation.clock().now());
        String product = project.config().name();
        project.requireSite(from);
        try (Site site = project.open(product, from)) {
            if (site.release(wanted).isEmpty()) {
                throw new Refusal(product + " " + wanted + " is not published. " + newest(site));
            }
            Move move = site.point(channel, wanted, expiry);
            site.commit();
            report(invocation, move);
        }
    }

    static void report(Invocation invocation, Move move) {
        Version to = move.to().version();
        String verb = move.from()
                .map(from -> switch (Integer.signum(to.compareTo(from.version()))) {
                    case 1 -> "moved from " + from.version() + " to ";
                    case -1 -> "moved back from " + from.version() + " to ";
                    default -> "stays at ";
                })
                .orElse("points at ");
        String expiry = move.to()
                .expires()
                .map(time -> ", and expires at " + time)
                .orElse(move.dropsExpiry() ? ", and no longer expires" : "");
        invocation.say("Channel " + move.to().name() + " " + verb + to + expiry + ".");
    }

    private static String newest(Site site) throws IOException {
        List<String> versions = site.newest().stream().map(Version::toString).toList();
        return versions.isEmpty() ? "The site has no release." : "The newest: " + String.join(", ", versions) + ".";
    }
}
