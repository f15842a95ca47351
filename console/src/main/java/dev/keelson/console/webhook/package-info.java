/** Telling another system of halts and endings. A message is stored with its event, and sent until it is accepted. */
package dev.keelson.console.webhook;
