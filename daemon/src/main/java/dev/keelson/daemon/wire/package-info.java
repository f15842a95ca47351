/** One JSON frame a line, in the shape of Effect RPC's ndjson. Both halves speak through this package. */
@NullMarked
package dev.keelson.daemon.wire;

import org.jspecify.annotations.NullMarked;
