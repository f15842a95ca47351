package dev.keelson.release;

import dev.keelson.release.ReleaseException.Fault;

/** How much a site may ask of a machine. The writing and the reading side hold the same bounds. */
public final class Limits {
    /** A signed document, or a listing as it is stored. */
    public static final int DOCUMENT_BYTES = 16 << 20;

    /** A release, unpacked. */
    public static final long RELEASE_BYTES = 8L << 30;

    /** The files and links of a release. */
    public static final int FILES = 200_000;

    public static final int DIRECTORIES = 100_000;

    static final int PATH_LENGTH = 4096;

    /** All the paths and link targets of a release, many of which may be held in memory. */
    static final int ALL_PATHS_LENGTH = 24_000_000;

    /** A listing, inflated. */
    static final int LISTING_BYTES = 64 << 20;

    /** Signatures on one document, and successions of the root. Each can cost a signature check. */
    static final int SIGNATURES = 32;

    private Limits() {}

    static ReleaseException exceeded(String what, String limit) {
        return new ReleaseException(Fault.TOO_LARGE, what + " is past the limit of " + limit);
    }
}
