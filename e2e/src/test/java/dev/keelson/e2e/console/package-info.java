/** The console, with real daemons and a real browser. */
package dev.keelson.e2e.console;
