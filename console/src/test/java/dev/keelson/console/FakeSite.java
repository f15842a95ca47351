package dev.keelson.console;

import dev.keelson.console.site.Shelf;
import dev.keelson.release.Blob;
import dev.keelson.release.Build;
import dev.keelson.release.Catalog;
import dev.keelson.release.Channel;
import dev.keelson.release.Description;
import dev.keelson.release.Platform;
import dev.keelson.release.Release;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** What a publisher has signed, with no files. Each release has a build for linux-x64 alone. */
final class FakeSite {
    private final Map<String, Channel> channels = new TreeMap<>();
    private Catalog catalog = Catalog.EMPTY;

    FakeSite() {
        for (String version : List.of("0.9", "1.0.0", "2.0.0", "2.1.0", "3.0.0-rc.1")) {
            catalog = catalog.withVersion(StoreCases.version(version));
        }
        point("stable", "1.0.0");
    }

    void point(String channel, String version) {
        point(new Channel(channel, 1, StoreCases.version(version), Optional.empty()));
    }

    void point(Channel channel) {
        catalog = catalog.withChannel(channel.name());
        channels.put(channel.name(), channel);
    }

    void withdraw(String version) {
        catalog = catalog.withdrawing(StoreCases.version(version), "It eats notes.");
    }

    Shelf shelf() {
        Blob blob = new Blob("0".repeat(64), 1, "payload");
        Map<Platform, Build> builds = Map.of(Platform.LINUX_X64, new Build(Description.plain("notes"), blob, blob, 1));
        return new Shelf(
                "notes", catalog, List.copyOf(channels.values()), List.of(), version -> new Release(version, builds));
    }
}
