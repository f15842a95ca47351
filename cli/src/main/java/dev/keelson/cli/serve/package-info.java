/**
 * Serves a site over HTTP.
 * It does what any static host does, and no more.
 */
package dev.keelson.cli.serve;
