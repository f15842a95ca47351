/**
 * The publisher's site as one run sees it, and the way from there to a verified release on disk.
 */
package dev.keelson.installer.site;
