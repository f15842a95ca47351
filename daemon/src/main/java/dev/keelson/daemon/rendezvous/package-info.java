/** What the gate, the socket and the anchor prove. Both halves judge by this package, so they cannot drift apart. */
@NullMarked
package dev.keelson.daemon.rendezvous;

import org.jspecify.annotations.NullMarked;
