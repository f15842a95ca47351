/** A product's view of its own installation. Start at {@link dev.keelson.entries.Installation#of}. */
package dev.keelson.entries;
