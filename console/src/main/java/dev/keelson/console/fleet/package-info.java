/**
 * The machines, and the requests that are made of them. A request is stored before it is sent, and is offered until it
 * is acknowledged; {@code RequestTransition} holds its changes of state, and {@code Standing} what holds of its machine now.
 */
package dev.keelson.console.fleet;
