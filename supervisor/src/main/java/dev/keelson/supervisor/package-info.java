/** Finds a daemon, learns which build it is, and adopts or replaces it. Begin at {@link dev.keelson.supervisor.Endpoint}. */
@NullMarked
package dev.keelson.supervisor;

import org.jspecify.annotations.NullMarked;
