/** The daemon that keeps the notes. Its client sees {@link dev.keelson.notes.daemon.Notes}, and nothing else. */
@NullMarked
package dev.keelson.notes.daemon;

import org.jspecify.annotations.NullMarked;
