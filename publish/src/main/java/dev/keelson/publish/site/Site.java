package dev.keelson.publish.site;

import dev.keelson.os.Disk;
import dev.keelson.publish.refusal.Refusal;
import dev.keelson.release.Blob;
import dev.keelson.release.Build;
import dev.keelson.release.Catalog;
import dev.keelson.release.Hands;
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
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.LongConsumer;

/** A product's site, locked for one change. Nothing shows before {@link #commit}, and closing drops the rest. */
public final class Site implements Closeable {
    private interface BuildChange {
        Build apply(Platform platform, Build build) throws IOException;
    }

    private final String product;
    private final Publisher publisher;
    private final Draft draft;
    private final VerifiedDocuments documents;

    private Site(Draft draft, String product, KeyFolder keys) throws IOException {
        this.draft = draft;
        this.product = product;
        new PendingKeys(keys).requireNone();
        String anchor =
                keys.isSigningKeyAlone() ? VerifiedDocuments.anchor(draft, product, keys) : keys.rootPublicKey();
        SigningKey signing = keys.signing();
        publisher = new Publisher(product, List.of(signing));
        if (!VerifiedDocuments.exist(draft)) {
            KeyList first = new KeyList(1, List.of(signing.publicKey()), List.of());
            draft.add(Publisher.keys(product, first, keys.root(), List.of()));
        }
        documents = new VerifiedDocuments(draft, product, anchor);
        documents.requireAccepted(publisher, keys);
        documents.requireCurrent();
        draft.add(publisher.anchor(documents.root()));
    }

    /** Opens a site, or starts one. */
    public static Site open(Disk disk, Path folder, String product, KeyFolder keys, Optional<LiveSite> live)
            throws IOException {
        Draft draft = new Draft(disk, folder, live);
        try {
            draft.begin();
            return new Site(draft, product, keys);
        } catch (IOException e) {
            draft.close();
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

    public Channels channels() {
        return new Channels(draft, documents, publisher);
    }

    /** Has Hands choose each machine's version, or the channels again. */
    public void setHands(Optional<Hands> hands) throws IOException {
        if (!documents.catalog().hands().equals(hands)) {
            draft.add(publisher.catalog(documents.catalog().withHands(hands)));
        }
    }

    /** The {@code upgrade_from} of a release, if the site has older versions and offers none of them a step to it. */
    public Optional<Version> missingStepTo(Version version) throws IOException {
        Catalog catalog = documents.catalog();
        return release(version).stream()
                .flatMap(release -> release.builds().values().stream())
                .flatMap(build -> build.description().upgrading().from().stream())
                .filter(from -> catalog.versions().stream().anyMatch(older -> older.compareTo(from) < 0))
                .filter(from -> catalog.offered().stream()
                        .noneMatch(step -> step.compareTo(from) >= 0 && step.compareTo(version) < 0))
                .findFirst();
    }

    /** The five newest versions, newest first. */
    public List<Version> newest() throws IOException {
        return documents.catalog().versions().reversed().stream().limit(5).toList();
    }

    /** The release with the highest version. */
    public Optional<Release> newestRelease() throws IOException {
        return newest().isEmpty() ? Optional.empty() : release(newest().getFirst());
    }

    /** The release with the highest version below this one. */
    public Optional<Release> before(Version version) throws IOException {
        Optional<Version> older = documents.catalog().offered().reversed().stream()
                .filter(it -> it.compareTo(version) < 0)
                .findFirst();
        return older.isEmpty() ? Optional.empty() : release(older.get());
    }

    /** Refuses a release that differs from the one that the site has under its version. */
    public void requireNewOrSame(Release release) throws IOException {
        Optional<Release> published = release(release.version());
        if (published.isPresent()) {
            requireSame(published.get(), release);
        }
    }

    /** The platforms for which the installer has a runtime. */
    public List<Platform> runtimes() throws IOException {
        return kits().stream()
                .filter(kit -> kit.kind() == Kit.Kind.RUNTIME)
                .map(Kit::platform)
                .toList();
    }

    /** Adds the kits, and the document and the scripts that pin them. Runtimes of other platforms stay. */
    public void setInstaller(Kits kits, URI url) throws IOException {
        List<Kit> published = kits();
        List<Kit> all = kits.over(published);
        for (Blob archive : all.stream().flatMap(kit -> kit.archives().stream()).toList()) {
            Path file = kits.files().get(archive);
            if (file != null) {
                draft.copy(archive, file);
            }
        }
        published.forEach(kit -> kit.archives().forEach(draft::omitIfLive));

        Optional<InstallerDocument> current = documents.installer();
        boolean same = current.isPresent() && current.get().kits().equals(all);
        long sequence = current.map(InstallerDocument::sequence).orElse(0L) + (same ? 0 : 1);
        InstallerDocument installer = new InstallerDocument(sequence, all);
        if (!same) {
            draft.add(publisher.installer(installer));
        }
        for (SiteFile script : kits.scripts(new Pins(product, url, documents.root(), installer, Optional.empty()))) {
            draft.add(script);
        }
    }

    /** The release with its zstd payloads. One that is published already needs none. */
    public Release withZstd(Release release, Disk disk, boolean quickly, LongConsumer slow) throws IOException {
        if (release(release.version()).isPresent()) {
            return release;
        }
        ZstdMaker maker = new ZstdMaker(
                disk, draft, newestRelease().map(it -> it.builds().values()).orElse(List.of()), quickly, slow);
        return withEachBuild(release, (_, build) -> maker.addTo(build));
    }

    /** The release with deltas from the {@code count} versions below it. One that is published already needs none. */
    public Release withDeltas(Release release, int count, Disk disk, DeltaMaker.Listener listener) throws IOException {
        if (release(release.version()).isPresent()) {
            return release;
        }
        List<Release> earlier = new ArrayList<>();
        for (Version version : documents.catalog().versions().reversed()) {
            if (earlier.size() < count && version.compareTo(release.version()) < 0) {
                release(version).ifPresent(earlier::add);
            }
        }
        DeltaMaker maker = new DeltaMaker(disk, draft, listener);
        return withEachBuild(release, (platform, build) -> {
            List<Build> bases = earlier.stream()
                    .flatMap(it -> it.buildFor(platform).stream())
                    .toList();
            return maker.addTo(build, bases);
        });
    }

    /**
     * Adds a release whose blobs are in the draft, and which {@link #requireNewOrSame} passed. False when the site has
     * that very release already.
     */
    public boolean add(Release release) throws IOException {
        Optional<Release> published = release(release.version());
        for (Release known : published.isPresent()
                ? List.of(published.get())
                : newestRelease().stream().toList()) {
            known.builds().values().forEach(build -> build.runtime().ifPresent(it -> draft.omitIfLive(it.payload())));
        }
        if (published.isPresent()) {
            for (Build build : release.builds().values()) {
                draft.omitIfLive(build.listing());
                draft.omitIfLive(build.payload());
            }
        } else {
            draft.add(publisher.release(release));
        }
        draft.add(publisher.catalog(documents.catalog().withVersion(release.version())));
        return published.isEmpty();
    }

    /** Makes the change visible. False when nothing had to change. */
    public boolean commit() throws IOException {
        // Even a site without a release has a catalog, so that a later run can continue from it.
        draft.add(publisher.catalog(documents.catalog()));
        return draft.commit();
    }

    @Override
    public void close() throws IOException {
        draft.close();
    }

    private static Release withEachBuild(Release release, BuildChange change) throws IOException {
        Map<Platform, Build> builds = new EnumMap<>(release.builds());
        for (var build : builds.entrySet()) {
            build.setValue(change.apply(build.getKey(), build.getValue()));
        }
        return new Release(release.version(), builds, release.notes());
    }

    private List<Kit> kits() throws IOException {
        return documents.installer().map(InstallerDocument::kits).orElse(List.of());
    }

    private void requireSame(Release published, Release release) throws Refusal {
        List<String> differing = Arrays.stream(Platform.values())
                .filter(platform -> !Objects.equals(
                        Optional.ofNullable(published.builds().get(platform)).map(Build::withoutExtras),
                        Optional.ofNullable(release.builds().get(platform))))
                .map(Platform::id)
                .toList();
        if (!differing.isEmpty()) {
            throw new Refusal(product + " " + published.version()
                    + " is already published, and its files or settings for " + String.join(", ", differing)
                    + " differ. A release never changes: publish a new version.");
        }
        if (!release.notes().isEmpty() && !release.notes().equals(published.notes())) {
            throw new Refusal(product + " " + published.version()
                    + " is already published, with other notes. A release never changes: publish a new version.");
        }
    }
}
