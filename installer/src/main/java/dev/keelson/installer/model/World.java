package dev.keelson.installer.model;

import dev.keelson.release.Version;
import dev.keelson.transaction.Cause;
import java.util.Optional;

/** What is on the machine once unfinished work has had its chance to settle. */
public sealed interface World {
    /** The product is not here. Something else may be where its command goes. */
    record Fresh(Optional<Occupant> occupant) implements World {}

    /** The product is here from before, as one executable where its command goes. */
    record Adopted(Installed binary) implements World {}

    /**
     * A stable slot names an intact release.
     *
     * @param placed whether its command is already where the request wants it
     */
    record Managed(Installed stable, boolean placed, Optional<Occupant> occupant) implements World {}

    /** The product is another manager's. */
    record Foreign(Owner owner) implements World {}

    /**
     * The records cannot be read or settled, or the release is not as they say.
     *
     * @param last the version that was installed, if that can still be told
     * @param failed present while a rollback is stuck, and the old release is whole
     */
    record Broken(Cause cause, Optional<Version> last, Optional<Failed> failed) implements World {
        public Broken(Cause cause, Optional<Version> last) {
            this(cause, last, Optional.empty());
        }

        public static Broken unsettled() {
            return new Broken(Reason.UNSETTLED.cause(), Optional.empty());
        }
    }

    /** A version that has just been rolled back, and the operation that tried it. */
    record Failed(Version version, String operation) {}

    /**
     * Something that we did not put at the command's path, and that is not the product.
     *
     * @param what such as "a link"
     * @param where as the person would type it
     */
    record Occupant(String what, String where) {}

    default Optional<Occupant> occupant() {
        return Optional.empty();
    }

    /** The version that a target must not be older than. */
    default Optional<Version> floor() {
        return this instanceof Broken broken ? broken.last() : version();
    }

    default Optional<Version> version() {
        return release().map(Installed::version);
    }

    /** The same world, once an operation has failed to settle in it. */
    default Broken asBroken() {
        return this instanceof Broken broken ? broken : Broken.unsettled();
    }

    /** Its name in the JSON of status. */
    default String label() {
        return switch (this) {
            case Fresh _, Foreign _ -> "fresh";
            case Adopted _ -> "adopted";
            case Managed _ -> "managed";
            case Broken _ -> "broken";
        };
    }

    /** The release that the person has now, if it is ours to speak of. */
    default Optional<Installed> release() {
        return switch (this) {
            case Adopted(Installed binary) -> Optional.of(binary);
            case Managed managed -> Optional.of(managed.stable());
            case Fresh _, Foreign _, Broken _ -> Optional.empty();
        };
    }
}
