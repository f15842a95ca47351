/**
 * Publishers and machines for a test, all inside one {@link dev.keelson.e2e.harness.Sandbox}. Everything runs as real
 * processes of the built {@code target/keelson}, and talks only to loopback.
 */
package dev.keelson.e2e.harness;
