/** Self upgrade and remote upgrade, from a product in Java and from one in sh. */
package dev.keelson.e2e.entries;
