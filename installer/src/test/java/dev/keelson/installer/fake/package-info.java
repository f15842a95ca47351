/** What a simulated computer is made of, beside its disk: a product, its processes, a site, a clock and a person. */
@NullMarked
package dev.keelson.installer.fake;

import org.jspecify.annotations.NullMarked;
