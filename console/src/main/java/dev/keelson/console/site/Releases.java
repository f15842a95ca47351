package dev.keelson.console.site;

import dev.keelson.os.Clock;
import dev.keelson.release.Anchor;
import dev.keelson.release.Authority;
import dev.keelson.release.Catalog;
import dev.keelson.release.Channel;
import dev.keelson.release.Source;
import dev.keelson.release.Trust;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Reads what the publisher has signed, afresh each time, so that a new release needs no restart. The console checks the
 * signatures so that it sends no request that every machine would refuse. Each machine checks them again, against the
 * root that it has.
 */
public record Releases(Path site, String product) {
    /** It does not fail: a site that is broken must not hide the fleet. */
    public Shelf read() {
        if (!Files.exists(site.resolve(Catalog.FILE))) {
            return Shelf.empty(product, List.of());
        }
        try {
            Source source = Source.at(site.toUri(), Map.of(), Optional.empty(), Clock.system());
            return read(new Authority(source, product, Trust.pin(Anchor.claimedBy(source)), Clock.system()));
        } catch (IOException e) {
            return Shelf.empty(product, List.of(Shelf.fault("this site", e)));
        }
    }

    private Shelf read(Authority authority) throws IOException {
        Catalog catalog = authority.catalog();
        List<Channel> channels = new ArrayList<>();
        List<String> faults = new ArrayList<>();
        for (String name : catalog.channels()) {
            try {
                channels.add(authority.channelEvenIfExpired(name));
            } catch (IOException e) {
                faults.add(Shelf.fault("the channel " + name, e));
            }
        }
        return new Shelf(product, catalog, channels, faults, authority::release);
    }
}
