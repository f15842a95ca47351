package dev.keelson.os;

/** Every rule of {@link ProcessesTest}, with the spawner that macOS uses. */
class PosixSpawnTest extends ProcessesTest {
    @Override
    Processes processes() {
        return new LocalProcesses(new PosixSpawner());
    }
}
