/**
 * Who may use the console, in which role, and the log of what they did. No password or token is stored, only its hash.
 */
package dev.keelson.console.access;
