package dev.keelson.installer.duty;

import dev.keelson.installer.state.Pin;
import dev.keelson.installer.state.Preferences;
import dev.keelson.net.MachineStatus;
import dev.keelson.release.Platform;
import dev.keelson.release.Version;
import java.io.IOException;
import java.util.Optional;

/** Makes the status that a console is told. It only reads, so the agent may use it without the lock. */
public record Statuses(Platform platform, Pin pin, Preferences preferences) {
    public MachineStatus of(Version version, boolean running) throws IOException {
        return new MachineStatus(
                version.toString(), platform.id(), running, Optional.of(pin.isSet()), preferences.recordedChannel());
    }
}
