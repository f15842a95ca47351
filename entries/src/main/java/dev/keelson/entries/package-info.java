/**
 * A product's own ways to be upgraded, as a thin caller of its kept install script. Start at {@link
 * dev.keelson.entries.Entries#of}.
 */
package dev.keelson.entries;
