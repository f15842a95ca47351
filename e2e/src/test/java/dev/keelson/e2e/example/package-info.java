/** The example product, as {@code ./dev build} makes it. */
package dev.keelson.e2e.example;
