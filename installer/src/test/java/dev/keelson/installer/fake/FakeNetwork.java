package dev.keelson.installer.fake;

import dev.keelson.installer.platform.Network;
import dev.keelson.net.ConsoleLink;
import dev.keelson.os.Clock;
import dev.keelson.release.Authority;
import dev.keelson.release.ReleaseException;
import dev.keelson.release.Source;
import dev.keelson.release.Trust;
import dev.keelson.release.probe.HealthAnswer;
import java.net.ConnectException;
import java.net.URI;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;

/** Every site's address leads to the one site, while the computer is online. The health address is on loopback. */
public record FakeNetwork(
        FakeSite site, boolean online, FakeProcesses processes, ConsoleLink.Transport fleet, Clock clock)
        implements Network {
    @Override
    public Source source(URI address, Optional<String> token) {
        return online
                ? site
                : (_, _) -> {
                    throw new ReleaseException(ReleaseException.Fault.UNREACHABLE, "offline");
                };
    }

    @Override
    public Authority authority(Source source, String product, Trust trust) {
        return new Authority(source, product, trust, clock, FakeSite::verifies);
    }

    @Override
    public HealthAnswer probe(URI address, Duration limit) {
        return processes.health();
    }

    @Override
    public ConsoleLink.Transport toConsoles(Map<String, String> variables) {
        return online
                ? fleet
                : (_, _, _) -> {
                    throw new ConnectException("offline");
                };
    }
}
