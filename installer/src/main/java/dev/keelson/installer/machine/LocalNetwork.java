package dev.keelson.installer.machine;

import dev.keelson.os.Clock;
import dev.keelson.release.Authority;
import dev.keelson.release.Source;
import dev.keelson.release.Trust;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;

/** The real network, with the proxies and certificates that the environment names. */
public record LocalNetwork(Map<String, String> environment, Clock clock) implements Network {
    @Override
    public Source source(URI site, Optional<String> token) {
        return Source.at(site, environment, token, clock);
    }

    @Override
    public Authority authority(Source source, String product, Trust trust) {
        return new Authority(source, product, trust, clock);
    }

    @Override
    public boolean isHealthy(URI address, Duration limit) {
        try {
            HttpURLConnection connection = (HttpURLConnection) address.toURL().openConnection(Proxy.NO_PROXY);
            connection.setConnectTimeout((int) limit.toMillis());
            connection.setReadTimeout((int) limit.toMillis());
            connection.setInstanceFollowRedirects(false);
            // A connection left idle would delay the service's graceful stop.
            connection.setRequestProperty("Connection", "close");
            try {
                return connection.getResponseCode() / 100 == 2;
            } finally {
                connection.disconnect();
            }
        } catch (IOException e) {
            return false;
        }
    }
}
