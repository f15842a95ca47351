/**
 * What is on the machine, and the plan that a request makes of it.
 */
package dev.keelson.installer.world;
