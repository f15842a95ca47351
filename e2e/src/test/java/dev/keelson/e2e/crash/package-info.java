/**
 * Rigs that put the real installer through kills, power cuts, a full disk, rivals and a real terminal. They need root,
 * and share one site, that of an sh service named tick.
 */
package dev.keelson.e2e.crash;
