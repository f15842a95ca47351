/**
 * A publisher's site, from both ends. {@link Publisher} and {@link Packer} write its files; {@link Authority} and
 * {@link Download} read them from a {@link Source}, and believe only what the pinned root key vouches for.
 */
@NullMarked
package dev.keelson.release;

import org.jspecify.annotations.NullMarked;
