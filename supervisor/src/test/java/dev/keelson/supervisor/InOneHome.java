package dev.keelson.supervisor;

import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.keelson.daemon.Home;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test an empty home, and ends whatever the test started. */
abstract class InOneHome {
    Home home;

    @BeforeEach
    void makeHome(@TempDir Path directory) {
        home = Home.at("resident", directory.resolve("home"));
    }

    @AfterEach
    void endWhatWasStarted() {
        ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly);
    }

    static Anomaly refusal(Endpoint endpoint) {
        return assertThrows(AnomalyException.class, endpoint::connect).anomaly();
    }
}
