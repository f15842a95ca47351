/** The {@code notes} command. It spawns or adopts the daemon, and rides out its upgrades. */
@NullMarked
package dev.keelson.notes.client;

import org.jspecify.annotations.NullMarked;
