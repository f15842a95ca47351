/**
 * Packs a folder as a reproducible {@code .tar.gz}, and a kit as {@code .tar.xz} too.
 * A publisher's runtimes and the kits of Keelson's own build are packed alike.
 */
package dev.keelson.publish.tarball;
