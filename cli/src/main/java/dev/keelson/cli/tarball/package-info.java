/** Packs a kit, for the command and for the build of Keelson itself. */
package dev.keelson.cli.tarball;
