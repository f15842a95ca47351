package dev.keelson.publish;

import dev.keelson.publish.config.Config;
import dev.keelson.publish.runtime.Jdks;
import dev.keelson.publish.site.DeltaMaker;
import dev.keelson.publish.site.Kits;
import dev.keelson.publish.site.Site;
import dev.keelson.release.Build;
import dev.keelson.release.Platform;
import dev.keelson.release.Release;
import dev.keelson.release.Version;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Adds one release to an open site: it makes the builds and their extras, gives the installer its runtimes, and moves the channel. */
record ReleaseWriter(BuildMachine machine, Config config, Site site, Consumer<Notice> notices)
        implements DeltaMaker.Listener {
    ReleaseResult write(ReleaseRequest request, Kits kits) throws IOException {
        Version version = request.version();
        Jdks jdks = machine.jdks(site.draft(), request.fetchRuntimes(), notices);
        Map<Platform, Build> builds = new BuildMaker(machine, config, site, request, jdks, notices).make();
        List<Platform> platforms = List.copyOf(builds.keySet());
        Release release = new Release(version, builds, request.notes());
        site.requireNewOrSame(release);
        InstallerRuntimes runtimes = new InstallerRuntimes(machine.disk(), site);
        site.setInstaller(
                request.fetchRuntimes() ? runtimes.complete(kits, platforms, jdks, notices) : kits, config.url());
        Release packed = site.withZstd(
                release,
                machine.disk(),
                machine.packsQuickly(),
                mebibytes -> notices.accept(new Notice.SlowPacking(mebibytes)));
        boolean isNew = site.add(site.withDeltas(packed, request.deltas(), machine.disk(), this));
        site.setHands(config.hands());
        Optional<ChannelTarget> channel = request.channel();
        Optional<ChannelMove> move = Optional.empty();
        // A repeated release moves the channel only forward: it may be finishing a run that was cut short, but
        // it may also be the rerun of an old CI job.
        if (channel.isPresent()
                && (isNew
                        || site.channels()
                                .isBehind(
                                        channel.get().name(),
                                        version,
                                        channel.get().percent()))) {
            move = Optional.of(ChannelMove.make(site, channel.get(), version));
        }
        Optional<Release> before = isNew ? site.before(version) : Optional.empty();
        boolean changed = site.commit();
        before.ifPresent(older -> tellOfDropped(older, release));
        site.missingStepTo(version).ifPresent(from -> notices.accept(new Notice.NoStepTo(version, from)));
        return isNew
                ? new ReleaseResult.Published(platforms, runtimes.lacking(kits, platforms), move)
                : new ReleaseResult.AlreadyPublished(changed, move);
    }

    private void tellOfDropped(Release before, Release release) {
        List<Platform> dropped = Stream.of(Platform.values())
                .filter(platform -> platform != Platform.ANY)
                .filter(platform -> before.buildFor(platform).isPresent()
                        && release.buildFor(platform).isEmpty())
                .toList();
        if (!dropped.isEmpty()) {
            notices.accept(new Notice.PlatformsDropped(release.version(), before.version(), dropped));
        }
    }

    @Override
    public void slowDelta(long mebibytes) {
        notices.accept(new Notice.SlowDelta(mebibytes));
    }

    @Override
    public void deltaSkipped(String reason) {
        notices.accept(new Notice.DeltaSkipped(reason));
    }
}
