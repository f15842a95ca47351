/**
 * The site's folder: its files for machines, and its releases for operators.
 * It is only ever read.
 */
package dev.keelson.console.site;
