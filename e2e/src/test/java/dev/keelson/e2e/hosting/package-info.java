/** The publisher's side in the field: hosts, CI, and the rotation of keys. */
package dev.keelson.e2e.hosting;
