package dev.keelson.console.page;

import java.time.Instant;

/**
 * What every page knows.
 *
 * @param operator empty when nobody is signed in
 * @param problem why the form on it was refused, or empty
 */
public record Frame(String product, String operator, String csrf, Instant now, String problem) {}
