/**
 * One run, from the request to the line. Start at {@link dev.keelson.installer.Attempt}.
 */
package dev.keelson.installer;
