/**
 * The publisher's command line.
 * Each subcommand reads its arguments, calls the packages below, and says what happened.
 */
package dev.keelson.cli;
