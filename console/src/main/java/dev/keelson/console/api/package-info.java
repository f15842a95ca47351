/** The routes for programs: machines, operators' scripts and monitors. {@code docs/console-api.md} is their contract. */
package dev.keelson.console.api;
