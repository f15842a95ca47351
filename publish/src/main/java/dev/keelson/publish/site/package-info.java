/**
 * Writes a site, and keeps the keys that sign it.
 * A change is prepared in a private folder and then moved into place, so that readers always find it whole.
 */
package dev.keelson.publish.site;
