package dev.keelson.os;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.OptionalInt;

/** A way to start a program in a session of its own, which {@link ProcessBuilder} cannot do. */
interface Spawner {
    /** A process that was started. Once it exits it is reaped, whether or not anyone waits. */
    interface Child {
        long pid();

        /** Its exit code, or 128 plus the signal that ended it; empty if it still runs after {@code limit}. */
        OptionalInt await(Duration limit) throws IOException;
    }

    /** Returns once the program itself is running, with no input, and appending to two files that exist. */
    Child start(Command command, Path output, Path errors) throws IOException;
}
