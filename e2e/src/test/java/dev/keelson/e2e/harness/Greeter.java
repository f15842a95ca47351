package dev.keelson.e2e.harness;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The smallest product: a script that prints its version, and records the environment that it was asked in. */
public final class Greeter {
    private static final Shared<Publisher> SHARED = new Shared<>(Greeter::published);

    private Greeter() {}

    /** A publisher that has released 1.0.0, for the tests that leave its site as it is. */
    public static Publisher shared() throws IOException {
        return SHARED.get();
    }

    /** A publisher that has released 1.0.0. */
    public static Publisher published(Sandbox sandbox) throws IOException {
        Publisher publisher = sandbox.publisher("greeter");
        release(publisher, "1.0.0");
        return publisher;
    }

    public static void release(Publisher publisher, String version) throws IOException {
        Path script = Files.writeString(publisher.shell().home().resolve("greeter"), """
                #!/bin/sh
                [ -z "$GREETER_RECORD" ] || /usr/bin/env >"$GREETER_RECORD"
                echo greeter %s
                """.formatted(version));
        script.toFile().setExecutable(true);
        publisher.release(version, script);
    }
}
