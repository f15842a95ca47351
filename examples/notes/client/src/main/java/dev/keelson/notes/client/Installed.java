package dev.keelson.notes.client;

import dev.keelson.entries.Installation;
import dev.keelson.supervisor.Upgrades;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;

/** Tells the supervisor what the installer is doing, so that a connected client never undoes an upgrade. */
record Installed(Installation installation) implements Upgrades {
    static Upgrades orNone() {
        return Installation.of(Installed.class).<Upgrades>map(Installed::new).orElse(NONE);
    }

    @Override
    public Optional<Closeable> trySpawn() throws IOException {
        return installation.trySpawn();
    }

    @Override
    public boolean isSuperseded() throws IOException {
        return installation.isSuperseded();
    }

    @Override
    public Optional<Path> command() {
        return installation.command();
    }
}
