package dev.keelson.cli.site;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keelson.cli.refusal.Refusal;
import dev.keelson.os.Disk;
import dev.keelson.release.Catalog;
import dev.keelson.release.Channel;
import dev.keelson.release.InstallerDocument;
import dev.keelson.release.KeyList;
import dev.keelson.release.Kit;
import dev.keelson.release.Pins;
import dev.keelson.release.Platform;
import dev.keelson.release.Publisher;
import dev.keelson.release.Release;
import dev.keelson.release.SigningKey;
import dev.keelson.release.SiteFile;
import dev.keelson.release.Version;
import java.io.Closeable;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** A product's site, locked for one change. Nothing shows before {@link #commit}, and closing drops the rest. */
public final class Site implements Closeable {
    private final String product;
    private final String anchor;
    private final Publisher publisher;
    private final Draft draft;
    private final Documents documents;

    private Site(Disk disk, Path folder, String product, String anchor, SigningKey signing) throws IOException {
        this.product = product;
        this.anchor = anchor;
        publisher = new Publisher(product, List.of(signing));
        draft = new Draft(disk, folder);
        documents = new Documents(disk, draft, product, anchor);
    }

    /** Opens a site, or starts one. */
    public static Site open(Disk disk, Path folder, String product, Keys keys) throws IOException {
        String anchor = keys.anchor();
        SigningKey signing = keys.signing();
        Site site = new Site(disk, folder, product, anchor, signing);
        try {
            site.draft.begin();
            if (!site.documents.hasKeys()) {
                KeyList first = new KeyList(1, List.of(signing.publicKey()), List.of());
                site.draft.add(Publisher.keys(product, first, keys.root(), List.of()));
            }
            site.documents.requireAccepted(site.publisher, keys);
            return site;
        } catch (IOException e) {
            site.close();
            throw e;
        }
    }

    public Draft draft() {
        return draft;
    }

    /** The release of this version, however it was spelled: 25.5 is 25.5.0. */
    public Optional<Release> release(Version version) throws IOException {
        return documents.release(documents.catalog().versions().stream()
                .filter(version::equals)
                .findFirst()
                .orElse(version));
    }

    /** The last few versions. */
    public List<Version> newest() throws IOException {
        return documents.catalog().versions().reversed().stream().limit(5).toList();
    }

    public boolean isBehind(String channel, Version version) throws IOException {
        return documents
                .channel(channel)
                .map(current -> current.version().compareTo(version) < 0)
                .orElse(true);
    }

    /** Adds the kits, and the document and the script that pin them. */
    public void setInstaller(Kits kits, URI url) throws IOException {
        for (var archive : kits.archives().entrySet()) {
            draft.copy(archive.getKey().blob(), archive.getValue());
        }
        List<Kit> all = List.copyOf(kits.archives().keySet());
        Optional<InstallerDocument> current = documents.installer();
        boolean same = current.isPresent() && current.get().kits().equals(all);
        long sequence = current.map(InstallerDocument::sequence).orElse(0L) + (same ? 0 : 1);
        InstallerDocument installer = new InstallerDocument(sequence, all);
        if (!same) {
            draft.add(publisher.installer(installer));
        }
        Pins pins = new Pins(product, url, anchor, installer, Optional.empty());
        draft.add(new SiteFile("install.sh", pins.shell(kits.shell()).getBytes(UTF_8)));
        draft.add(new SiteFile("install.ps1", pins.powerShell(kits.powerShell()).getBytes(UTF_8)));
    }

    /** Adds a release whose blobs are in the draft. False when the site has that very release already. */
    public boolean add(Release release) throws IOException {
        Optional<Release> published = release(release.version());
        if (published.isPresent()) {
            requireSame(published.get(), release);
        } else {
            draft.add(publisher.release(release));
        }
        Catalog catalog = documents.catalog();
        draft.add(publisher.catalog(new Catalog(with(catalog.versions(), release.version()), catalog.channels())));
        return published.isEmpty();
    }

    /** Points a channel at a release that the site has. */
    public Move point(String name, Version version, Optional<Instant> expires) throws IOException {
        Version published = release(version).orElseThrow().version();
        Catalog catalog = documents.catalog();
        draft.add(publisher.catalog(new Catalog(with(catalog.versions(), published), with(catalog.channels(), name))));
        Optional<Channel> from = documents.channel(name);
        if (from.isPresent()
                && from.get().version().equals(published)
                && from.get().expires().equals(expires)) {
            return new Move(from, from.get());
        }
        Channel to = new Channel(name, from.map(Channel::sequence).orElse(0L) + 1, published, expires);
        draft.add(publisher.channel(to));
        return new Move(from, to);
    }

    /** False when nothing had to change. */
    public boolean commit() throws IOException {
        return draft.commit();
    }

    @Override
    public void close() throws IOException {
        draft.close();
    }

    private void requireSame(Release published, Release release) throws Refusal {
        List<String> differing = Arrays.stream(Platform.values())
                .filter(platform -> !Objects.equals(
                        published.builds().get(platform), release.builds().get(platform)))
                .map(Platform::id)
                .toList();
        if (!differing.isEmpty()) {
            throw new Refusal(product + " " + published.version()
                    + " is already published, and its files or settings for " + String.join(", ", differing)
                    + " differ. A release never changes: publish a new version.");
        }
    }

    private static <T extends Comparable<T>> List<T> with(List<T> items, T item) {
        return Stream.concat(items.stream(), Stream.of(item))
                .distinct()
                .sorted()
                .toList();
    }
}
