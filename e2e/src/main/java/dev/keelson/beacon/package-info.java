/** A small real service that answers with its version. Each release can be given one flaw. */
@NullMarked
package dev.keelson.beacon;

import org.jspecify.annotations.NullMarked;
