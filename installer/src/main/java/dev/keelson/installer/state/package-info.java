/**
 * The installer's records in the state directory. Each has a format version, and changes in one durable step.
 */
package dev.keelson.installer.state;
