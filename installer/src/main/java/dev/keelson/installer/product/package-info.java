/**
 * The product's programs and processes. A process is touched only when the OS shows that it is ours.
 */
package dev.keelson.installer.product;
