package dev.keelson.net;

import dev.keelson.json.Json;
import java.util.Optional;

/**
 * What a machine tells a console of itself, as it enrols and with each poll.
 *
 * @param platform as a release names it
 * @param pinned whether its owner has pinned a version; empty when that cannot be told
 * @param channel the one that the installation follows; empty when that is unknown
 */
public record MachineStatus(
        String version, String platform, boolean running, Optional<Boolean> pinned, Optional<String> channel) {
    /** It leaves out what is unknown. */
    public Json toJson() {
        return new Json()
                .put("version", version)
                .put("platform", platform)
                .put("running", running)
                .put("pinned", pinned.orElse(null))
                .put("channel", channel.orElse(null));
    }
}
