/**
 * How the command says no.
 * A refusal names the cause and, where there is one, the mend.
 */
package dev.keelson.cli.refusal;
