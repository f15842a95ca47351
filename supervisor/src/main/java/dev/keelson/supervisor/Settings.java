package dev.keelson.supervisor;

import dev.keelson.daemon.BuildId;
import dev.keelson.daemon.Contract;
import dev.keelson.daemon.Home;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;

/** All that an endpoint was built with, but for its policy. */
record Settings(
        Home home,
        Contract required,
        BuildId ours,
        Optional<Spawn> spawn,
        Optional<Path> anchor,
        Upgrades upgrades,
        Deadlines deadlines,
        Consumer<State> onState,
        Consumer<Anomaly> onAnomaly) {}
