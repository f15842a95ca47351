/** A disk in memory that promises no more than {@code Disk} does. One hook sees every effect, and can stop it. */
@NullMarked
package dev.keelson.fakedisk;

import org.jspecify.annotations.NullMarked;
