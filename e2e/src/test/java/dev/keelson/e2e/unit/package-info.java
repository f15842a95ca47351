/** The example product under a real systemd. */
package dev.keelson.e2e.unit;
