package dev.keelson.console.site;

import static java.util.stream.Collectors.toSet;

import dev.keelson.console.store.Refusal;
import dev.keelson.release.Catalog;
import dev.keelson.release.Channel;
import dev.keelson.release.Release;
import dev.keelson.release.Version;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * The site's releases and channels, as they were at one reading. It is for one thread.
 *
 * @param channels those that could be read
 * @param faults a sentence for each part of the site that machines would refuse, other than a release
 */
public record Shelf(String product, Catalog catalog, List<Channel> channels, List<String> faults, Reader reader) {
    /** Reads and verifies one release's document. */
    @FunctionalInterface
    public interface Reader {
        Release read(Version version) throws IOException;
    }

    /** A version in the catalog: with its release, or else with why that cannot be used. */
    public record Listed(Version version, Optional<Offer> offer, String fault) {}

    static Shelf empty(String product, List<String> faults) {
        return new Shelf(product, Catalog.EMPTY, List.of(), faults, version -> {
            throw new NoSuchFileException(Release.file(version));
        });
    }

    static String fault(String part, IOException cause) {
        return "Machines would refuse " + part + ": " + cause.getMessage() + ".";
    }

    /** Those that have not been withdrawn, newest first. */
    public List<Version> versions() {
        return catalog.offered().reversed();
    }

    /** The publisher's reason, if the version has been withdrawn. */
    public Optional<String> withdrawal(Version version) {
        return Optional.ofNullable(catalog.withdrawn().get(version));
    }

    public Optional<Channel> channel(String name) {
        return channels.stream().filter(channel -> channel.name().equals(name)).findFirst();
    }

    public Listed listed(Version version) {
        Set<String> offeredBy = channels.stream()
                .filter(channel ->
                        channel.version().equals(version) || channel.newest().equals(version))
                .map(Channel::name)
                .collect(toSet());
        try {
            return new Listed(
                    version,
                    Optional.of(
                            new Offer(reader.read(version), catalog.withdrawn().keySet(), offeredBy)),
                    "");
        } catch (IOException e) {
            return new Listed(version, Optional.empty(), fault("this site's " + version, e));
        }
    }

    /** The release that an operator has named, or a refusal that says why no machine can be asked for it. */
    public Offer offer(String typed) {
        Optional<Version> version = Version.parse(typed.strip());
        version.flatMap(this::withdrawal).ifPresent(reason -> {
            throw Refusal.conflict(typed.strip() + " has been withdrawn: " + reason);
        });
        requireCatalog();
        Listed listed = listed(version.filter(catalog.versions()::contains)
                .orElseThrow(() -> Refusal.invalid("The site has no such version of " + product + ".")));
        return listed.offer().orElseThrow(() -> Refusal.conflict(listed.fault()));
    }

    /** Without the catalog, there is no telling what has been withdrawn. */
    public void requireCatalog() {
        if (catalog.versions().isEmpty()) {
            requireWhole();
        }
    }

    public void requireWhole() {
        if (!faults.isEmpty()) {
            throw Refusal.conflict(faults.getFirst());
        }
    }

    /** The channel of a machine. One that names none is taken to be on stable. */
    public Optional<Channel> channelOf(Optional<String> named) {
        return channel(named.orElse("stable"))
                .or(() -> channels.stream().filter(_ -> named.isEmpty()).findFirst());
    }

    /** Where a machine on a withdrawn version may go: to what its channel offers. */
    public Optional<Version> refuge(Optional<String> channel) {
        return channelOf(channel)
                .map(Channel::version)
                .filter(version -> withdrawal(version).isEmpty());
    }
}
