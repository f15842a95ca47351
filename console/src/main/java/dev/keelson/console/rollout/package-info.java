/**
 * Upgrading the fleet in waves.
 * {@code Rollouts} does what operators ask, and {@code Conductor} does what {@code Step} decides from the count.
 */
package dev.keelson.console.rollout;
