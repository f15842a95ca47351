/**
 * Who may use the console: operators, and the tokens of scripts, invitations and sessions.
 * No secret is stored, only its hash.
 */
package dev.keelson.console.access;
