package dev.keelson.supervisor;

import java.io.IOException;

/**
 * The application's part in a restart: capture, quiesce, then the endpoint replaces the daemon, then reattach. No step
 * has a default, so that a restart cannot lose state by omission. A step that throws ends the restart.
 *
 * @param <T> what must carry over from the old daemon to the new
 */
public interface Restart<T> {
    /** Runs while the old daemon, if there is one, still serves. */
    T capture() throws IOException;

    /** Lets go of the old daemon. */
    void quiesce(T captured) throws IOException;

    /** Takes over the client, which is connected to the new daemon, and closes it when done with it. */
    void reattach(T captured, Client client) throws IOException;
}
