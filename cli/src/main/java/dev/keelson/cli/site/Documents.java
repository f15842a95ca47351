package dev.keelson.cli.site;

import dev.keelson.cli.refusal.Refusal;
import dev.keelson.os.Clock;
import dev.keelson.os.Disk;
import dev.keelson.release.Authority;
import dev.keelson.release.Catalog;
import dev.keelson.release.Channel;
import dev.keelson.release.InstallerDocument;
import dev.keelson.release.Publisher;
import dev.keelson.release.Release;
import dev.keelson.release.ReleaseException;
import dev.keelson.release.SiteFile;
import dev.keelson.release.Source;
import dev.keelson.release.Trust;
import dev.keelson.release.Version;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;

/**
 * A site's signed documents, with a draft's laid over them. They are verified as a machine verifies them, so that
 * nothing that was tampered with is ever signed again.
 */
final class Documents {
    @FunctionalInterface
    private interface Reading<T> {
        T from(Authority authority) throws IOException;
    }

    private final Disk disk;
    private final Draft draft;
    private final String product;
    private final String anchor;
    private final Authority authority;

    Documents(Disk disk, Draft draft, String product, String anchor) {
        this.disk = disk;
        this.draft = draft;
        this.product = product;
        this.anchor = anchor;
        authority = authority(this::open);
    }

    boolean hasKeys() throws IOException {
        return disk.exists(draft.locate("keys.json"));
    }

    /** Signs a document and reads it back, which fails unless these are this site's product and keys. */
    void requireAccepted(Publisher publisher, Keys keys) throws IOException {
        SiteFile trial = publisher.catalog(new Catalog(List.of(), List.of()));
        Source source = (file, offset) ->
                file.equals(trial.name()) ? new ByteArrayInputStream(trial.bytes()) : open(file, offset);
        try {
            authority(source).catalog();
        } catch (ReleaseException e) {
            throw new Refusal("machines would not accept the site as " + product + "'s, signed with the keys in "
                    + keys.folder() + " (" + Refusal.reason(e) + "). Check --site and KEELSON_KEYS.");
        }
    }

    Catalog catalog() throws IOException {
        return read("catalog.json", Authority::catalog).orElse(new Catalog(List.of(), List.of()));
    }

    Optional<InstallerDocument> installer() throws IOException {
        return read("installer.json", Authority::installer);
    }

    Optional<Channel> channel(String name) throws IOException {
        return read("channel-" + name + ".json", site -> site.channelEvenIfExpired(name));
    }

    Optional<Release> release(Version version) throws IOException {
        return read("release-" + version + ".json", site -> site.release(version));
    }

    private <T> Optional<T> read(String file, Reading<T> reading) throws IOException {
        try {
            return disk.exists(draft.locate(file)) ? Optional.of(reading.from(authority)) : Optional.empty();
        } catch (ReleaseException e) {
            throw new Refusal("the site's " + file + " cannot be trusted (" + Refusal.reason(e)
                    + "). Restore it from a good copy of the site.");
        }
    }

    private Authority authority(Source source) {
        return new Authority(source, product, Trust.pin(anchor), Clock.system());
    }

    private InputStream open(String file, long offset) throws IOException {
        InputStream in = disk.open(draft.locate(file));
        in.skipNBytes(offset);
        return in;
    }
}
