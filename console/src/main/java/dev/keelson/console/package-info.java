/** What the {@code keelson} command starts: a console, or only its site. {@code Wiring} puts the other packages together. */
package dev.keelson.console;
