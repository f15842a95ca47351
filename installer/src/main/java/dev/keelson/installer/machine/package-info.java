/**
 * Everything outside the installer's own logic, as values that are passed in. A simulation replaces each of them.
 */
package dev.keelson.installer.machine;
