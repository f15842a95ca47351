package dev.keelson.console.rollout;

/** A machine that a rollout is waiting for. */
public record Awaited(String id, String name) {}
