package dev.keelson.cli;

import dev.keelson.cli.artifact.Artifact;
import dev.keelson.cli.artifact.Layout;
import dev.keelson.cli.artifact.Trial;
import dev.keelson.cli.config.Config;
import dev.keelson.cli.refusal.Refusal;
import dev.keelson.cli.site.Keys;
import dev.keelson.cli.site.Kits;
import dev.keelson.cli.site.Move;
import dev.keelson.cli.site.Site;
import dev.keelson.release.Build;
import dev.keelson.release.Platform;
import dev.keelson.release.Release;
import dev.keelson.release.Version;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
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
            required = true,
            description = "An executable, a folder or an archive. Give one for each platform.")
    List<String> artifacts = new ArrayList<>();

    /** One --artifact may be followed by several, wherever the version stands. */
    @Parameters(index = "1..*", hidden = true)
    List<String> moreArtifacts = new ArrayList<>();

    @Option(names = "--channel", paramLabel = "NAME", description = "The channel to move, or none. Default: stable")
    String channel = "stable";

    @Option(names = "--expires", paramLabel = "WHEN", description = Arguments.EXPIRES)
    @Nullable
    String expires;

    @Option(names = "--no-run", description = "Do not run the program to check its version.")
    boolean noRun;

    @Option(names = "--deltas", paramLabel = "N", description = "How many earlier releases get a delta. Default: 3")
    int deltas = 3;

    @Mixin
    FromOption from = new FromOption();

    @Override
    public void run(Invocation invocation, Project project) throws IOException {
        Version number = Arguments.version(version);
        Optional<Instant> expiry = Arguments.expiry(expires, invocation.clock().now());
        Optional<String> moved = movedChannel();
        if (deltas < 0 || deltas > 20) {
            throw new Refusal("--deltas takes a number from 0 to 20.");
        }
        Config config = project.config();
        Keys keys = project.keys(config.name());
        Collection<Artifact> given = artifacts(invocation, project.site(), Project.real(keys.folder()));
        Kits kits = Kits.in(invocation.disk(), invocation.distribution());
        try (Site site = project.open(config.name(), from)) {
            Release release = new Release(number, build(invocation, config, number, given, site));
            site.setInstaller(kits, config.url());
            boolean isNew = site.add(site.withDeltas(release, deltas, invocation.disk(), invocation::note));
            Optional<Move> move = Optional.empty();
            // A repeat finishes a run that was cut short, but the rerun of an old job must not take a channel back.
            if (moved.isPresent() && (isNew || site.isBehind(moved.get(), number))) {
                move = Optional.of(site.point(moved.get(), number, expiry));
            }
            boolean changed = site.commit();
            invocation.say(headline(config.name(), release, isNew, changed));
            move.ifPresent(done -> ChannelCommand.report(invocation, done));
            if (isNew) {
                advise(invocation, config, release, site);
            }
        }
    }

    private Optional<String> movedChannel() throws Refusal {
        if (!channel.equals(Arguments.NO_CHANNEL)) {
            return Optional.of(Arguments.channel(channel));
        }
        if (expires != null) {
            throw new Refusal("--expires belongs to a channel, and --channel none moves none.");
        }
        return Optional.empty();
    }

    private Collection<Artifact> artifacts(Invocation invocation, Path site, Path keys) throws IOException {
        List<String> arguments = new ArrayList<>(artifacts);
        arguments.addAll(moreArtifacts);
        Map<Platform, Artifact> given = new EnumMap<>(Platform.class);
        for (String argument : arguments) {
            String[] parts = argument.split("=", 2);
            if (parts.length < 2 || parts[1].isEmpty()) {
                throw new Refusal("\"" + argument + "\" is not PLATFORM=PATH, as in: --artifact linux-x64=build/notes");
            }
            Platform platform = Arguments.platform(parts[0]);
            Artifact artifact = Artifact.at(platform, invocation.resolve(parts[1]), parts[1]);
            if (keys.startsWith(artifact.path()) || site.startsWith(artifact.path())) {
                throw artifact.refuse("it holds " + (keys.startsWith(artifact.path()) ? "the keys" : "the site")
                        + ". Name a folder with only the program in it.");
            }
            if (given.put(platform, artifact) != null) {
                throw new Refusal(platform.id() + " has two artifacts. Give one for each platform.");
            }
        }
        return given.values();
    }

    private Map<Platform, Build> build(
            Invocation invocation, Config config, Version number, Collection<Artifact> given, Site site)
            throws IOException {
        Trial trial = new Trial(invocation.processes(), invocation.childEnvironment());
        Map<Platform, Build> builds = new EnumMap<>(Platform.class);
        for (Artifact artifact : given) {
            Path scratch = site.draft().scratch();
            try {
                Layout layout = artifact.unpack(invocation.disk(), config.recipe(artifact.platform()), scratch);
                // Packed first: what the program writes beside itself when it runs is no part of the release.
                builds.put(artifact.platform(), layout.pack(invocation.disk(), site.draft()));
                if (!noRun && Trial.isPossibleOn(artifact.platform())) {
                    trial.check(layout, number, scratch)
                            .ifPresent(why -> invocation.note(
                                    "the version of " + artifact.shown() + " was not checked (" + why + ")."));
                }
            } catch (Refusal e) {
                throw artifact.refuse(Refusal.reason(e));
            }
        }
        return builds;
    }

    private static String headline(String product, Release release, boolean isNew, boolean changed) {
        String subject = product + " " + release.version();
        if (isNew) {
            return "Published " + subject + " for " + ids(release.builds().keySet()) + ".";
        }
        return subject + " is already published with the same bytes. "
                + (changed ? "The rest of the site is now up to date." : "Nothing changed.");
    }

    private void advise(Invocation invocation, Config config, Release release, Site site) throws IOException {
        List<Platform> served = site.runtimes();
        List<Platform> bare = release.builds().keySet().stream()
                .filter(platform -> platform != Platform.ANY && !served.contains(platform))
                .toList();
        if (!bare.isEmpty()) {
            invocation.note("the installer has no runtime for " + ids(bare)
                    + ", so it needs Java 22 or later there. To spare people that, run: keelson runtime add "
                    + bare.getFirst().id() + " PATH/TO/ITS/JDK");
        }
        String options = switch (channel) {
            case "stable" -> "";
            case Arguments.NO_CHANNEL -> " -s -- --version " + release.version();
            default -> " -s -- --channel " + channel;
        };
        invocation.say(
                "Once the site is served, people run: curl -fsSL " + config.url() + "/install.sh | sh" + options);
    }

    private static String ids(Collection<Platform> platforms) {
        return platforms.stream().sorted().map(Platform::id).collect(Collectors.joining(", "));
    }
}
