package dev.keelson.release;

import dev.keelson.json.Json;
import dev.keelson.json.MalformedException;
import dev.keelson.os.Disk;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * A shorter way to a build, for a machine that has an earlier one. A file whose content both builds have is copied. The
 * patch turns the files that only the earlier build has, joined in order, into those that only the later one has.
 *
 * @param from the digest of the earlier build's listing
 */
public record Delta(String from, Blob patch) {
    /** What a patch is stored as: bsdiff 4, with gzip in the place of bzip2, which a machine has no fast way to read. */
    public static final String EXTENSION = "bsdiff";

    static Delta from(Json json) throws MalformedException {
        return new Delta(json.text("from"), Blob.from(json.object("patch")));
    }

    Json toJson() {
        return new Json().put("from", from).put("patch", patch.toJson());
    }

    /** The files of one listing whose content the other lacks. */
    public static List<Listing.Entry> onlyIn(Listing one, Listing other) {
        Set<String> known = other.entries().stream().map(Listing.Entry::sha256).collect(Collectors.toSet());
        return one.entries().stream()
                .filter(entry -> entry.kind() == Disk.Kind.FILE && !known.contains(entry.sha256()))
                .toList();
    }
}
