package dev.keelson.publish;

import dev.keelson.release.Platform;
import dev.keelson.release.Version;
import java.util.List;

/** Something that the publisher should know, though the change goes on. */
public sealed interface Notice {
    /** This machine could not run the artifact's program, so its version is taken on trust. */
    record VersionNotChecked(String artifact, String reason) implements Notice {}

    /** A delta is about to be made of this much, which takes a while. */
    record SlowDelta(long mebibytes) implements Notice {}

    /** This much is about to be packed as zstd, which takes a while. The result is kept only if it is clearly smaller. */
    record SlowPacking(long mebibytes) implements Notice {}

    /** An earlier release cannot be read, so it gets no delta. */
    record DeltaSkipped(String reason) implements Notice {}

    /** News of a Java runtime or of its download. The text is whole sentences, and names none of the caller's options. */
    record AboutJava(String text) implements Notice {}

    /** Machines with a version below {@code from} can reach this release through none that the site offers. */
    record NoStepTo(Version release, Version from) implements Notice {}

    /** Machines of these platforms can take the release before this one, and not this one. */
    record PlatformsDropped(Version release, Version before, List<Platform> platforms) implements Notice {}

    /** The withdrawn release may have changed its data, which the version that its machines go back to then gets. */
    record DataLeftAhead(Version withdrawn) implements Notice {}
}
