/** A daemon behind a Unix socket: its home, its typed routes and its life from claim to exit. Nothing here supervises. */
@NullMarked
package dev.keelson.daemon;

import org.jspecify.annotations.NullMarked;
