/**
 * The way out of a machine, as curl would take it.
 * The installer's downloads and a product's calls to its console both leave by it.
 */
package dev.keelson.net;
