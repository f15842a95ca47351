package dev.keelson.release;

import java.nio.file.Path;

/** An earlier release on this machine, which a {@link Delta} may start from. Its files need not be intact. */
public record Base(Path directory, Listing listing) {}
