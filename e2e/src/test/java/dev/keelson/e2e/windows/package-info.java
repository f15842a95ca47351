/** The two halves of an install on Windows: the script under PowerShell 7, and the installer under Wine. */
package dev.keelson.e2e.windows;
