/**
 * What the {@code keelson} command starts: a console, or only its site.
 * {@link dev.keelson.console.Console} puts the other packages together.
 */
package dev.keelson.console;
