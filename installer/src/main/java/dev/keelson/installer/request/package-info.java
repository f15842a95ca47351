/**
 * What an entry hands to the installer: the script's facts, the person's environment and the request itself.
 */
package dev.keelson.installer.request;
