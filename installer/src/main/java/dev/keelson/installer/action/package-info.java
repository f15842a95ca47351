/**
 * Install, upgrade, repair and uninstall. Each can be finished or undone from its operation's record alone.
 */
package dev.keelson.installer.action;
