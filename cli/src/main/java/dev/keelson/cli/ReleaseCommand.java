package dev.keelson.cli;

import dev.keelson.publish.ArtifactSet;
import dev.keelson.publish.ChannelTarget;
import dev.keelson.publish.Finding;
import dev.keelson.publish.Notes;
import dev.keelson.publish.ReleaseRequest;
import dev.keelson.publish.ReleaseResult;
import dev.keelson.publish.SiteWriter;
import dev.keelson.publish.config.Config;
import dev.keelson.publish.refusal.Refusal;
import dev.keelson.release.Platform;
import dev.keelson.release.Version;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "release", description = "Adds one signed, immutable release, and moves a channel to it.")
final class ReleaseCommand implements Keelson.Action {
    @Parameters(index = "0", paramLabel = "VERSION", description = "The version that the program itself reports.")
    String version = "";

    @Option(
            names = "--artifact",
            paramLabel = "PLATFORM=PATH",
            description = "An executable, a folder or an archive. Give one for each platform.")
    List<String> artifacts = new ArrayList<>();

    /**
     * Takes the further values when one --artifact is followed by several, whether the version comes before or after.
     */
    @Parameters(index = "1..*", hidden = true)
    List<String> moreArtifacts = new ArrayList<>();

    @Option(
            names = "--artifacts",
            paramLabel = "DIR",
            description = "A folder of builds, whose names and headers tell their platforms.")
    @Nullable
    String builds;

    @Option(names = "--channel", paramLabel = "NAME", description = "The channel to move, or none. Default: stable")
    String channel = ChannelTarget.STABLE;

    @Option(names = "--expires", paramLabel = "WHEN", description = Arguments.EXPIRES)
    @Nullable
    String expires;

    @Option(names = "--percent", paramLabel = "N", description = Arguments.PERCENT)
    String percent = "100";

    @Option(names = "--notes", paramLabel = "FILE", description = "Text for people to read before they upgrade.")
    @Nullable
    String notes;

    @Option(names = "--no-run", description = "Do not run the program to check its version.")
    boolean noRun;

    @Option(names = "--no-runtimes", description = "Download no Java, for the installer or for the product.")
    boolean noRuntimes;

    @Option(names = "--deltas", paramLabel = "N", description = "How many earlier releases get a delta. Default: 3")
    int deltas = 3;

    @Mixin
    FromOption from = new FromOption();

    @Override
    public void run(Invocation invocation, Project project) throws IOException {
        Version number = Arguments.version(version);
        Optional<Instant> expiry = Arguments.expiry(expires, invocation.clock().now());
        int share = Arguments.percent(percent);
        Optional<ChannelTarget> target = movedChannel().map(name -> new ChannelTarget(name, expiry, share));
        if (deltas < 0 || deltas > ReleaseRequest.MOST_DELTAS) {
            throw new Refusal("--deltas takes a number from 0 to " + ReleaseRequest.MOST_DELTAS + ".");
        }
        String text = notes == null ? "" : Notes.read(invocation.resolve(notes), notes);
        Config config = project.config();
        SiteWriter writer = project.writer(config.name());
        ReleaseRequest request = new ReleaseRequest(
                number, artifacts(invocation, config, number, writer), target, !noRun, deltas, text, !noRuntimes);
        ReleaseResult result =
                writer.release(from.product(config), request, notice -> invocation.note(Wording.of(notice)));
        invocation.say(headline(config.name() + " " + number, result));
        result.move().ifPresent(move -> ChannelCommand.report(invocation, move));
        if (result instanceof ReleaseResult.Published published) {
            advise(invocation, config, number, published.withoutRuntime());
        }
    }

    private Optional<String> movedChannel() throws Refusal {
        if (!channel.equals(ChannelTarget.NONE)) {
            return Optional.of(Arguments.channel(channel));
        }
        if (expires != null || Arguments.percent(percent) < 100) {
            throw new Refusal((expires != null ? "--expires" : "--percent")
                    + " belongs to a channel, and --channel none moves none.");
        }
        return Optional.empty();
    }

    private ArtifactSet artifacts(Invocation invocation, Config config, Version number, SiteWriter writer)
            throws IOException {
        List<String> arguments = new ArrayList<>(artifacts);
        arguments.addAll(moreArtifacts);
        if (arguments.isEmpty() && builds == null) {
            throw new Refusal("name what to release: --artifacts DIR, or --artifact PLATFORM=PATH for each platform.");
        }
        ArtifactSet given = writer.newArtifactSet();
        for (String argument : arguments) {
            String[] parts = argument.split("=", 2);
            if (parts.length < 2 || parts[1].isEmpty()) {
                throw new Refusal("\"" + argument + "\" is not PLATFORM=PATH, as in: --artifact linux-x64=build/notes");
            }
            given.add(Arguments.platform(parts[0]), invocation.resolve(parts[1]), parts[1]);
        }
        return builds == null
                ? given
                : given.addAll(
                        config, number, invocation.resolve(builds), builds, finding -> tell(invocation, finding));
    }

    private static void tell(Invocation invocation, Finding finding) {
        switch (finding) {
            case Finding.Taken(String artifact, Platform platform) ->
                invocation.say("Taking " + artifact + " for " + platform.id() + ".");
            case Finding.PassedOver(String file, String reason) ->
                invocation.note("passing over " + file + ", because " + reason + ".");
        }
    }

    private static String headline(String release, ReleaseResult result) {
        return switch (result) {
            case ReleaseResult.Published it -> "Published " + release + " for " + Wording.ids(it.platforms()) + ".";
            case ReleaseResult.AlreadyPublished it ->
                release + " is already published with the same bytes. "
                        + (it.siteChanged() ? "Some files of the site were updated." : "Nothing changed.");
        };
    }

    private void advise(Invocation invocation, Config config, Version number, List<Platform> withoutRuntime) {
        if (!withoutRuntime.isEmpty()) {
            invocation.note("the installer has no runtime for " + Wording.ids(withoutRuntime)
                    + ", so it needs Java 22 or later there. To spare people that, run: "
                    + Wording.addingByHand(withoutRuntime.getFirst()));
        }
        String options = switch (channel) {
            case ChannelTarget.STABLE -> "";
            case ChannelTarget.NONE -> " -s -- --version " + number;
            default -> " -s -- --channel " + channel;
        };
        invocation.say(
                "Once the site is served, people run: curl -fsSL " + config.url() + "/install.sh | sh" + options);
    }
}
