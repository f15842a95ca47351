/**
 * The command on PATH: the file itself, the profiles that lead to it, and who else may own that name.
 */
package dev.keelson.installer.path;
