/**
 * Upgrading the fleet in waves. {@code Steering} does what operators ask, {@code ChannelFollower} what their
 * subscriptions do, and {@code RolloutDriver} what {@code Step} decides from a {@code Situation}.
 */
package dev.keelson.console.rollout;
