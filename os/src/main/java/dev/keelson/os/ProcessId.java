package dev.keelson.os;

/**
 * One process, ever. A pid alone is reused; together with its start it is not.
 *
 * @param start opaque, and unaffected by changes to the wall clock wherever the OS allows
 */
public record ProcessId(long pid, String start) {}
