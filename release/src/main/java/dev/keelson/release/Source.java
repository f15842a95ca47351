package dev.keelson.release;

import dev.keelson.net.Connections;
import dev.keelson.os.Clock;
import dev.keelson.release.ReleaseException.Fault;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.util.Map;
import java.util.Optional;

/** The files of a site, by name. Nothing that comes from here has been verified. */
@FunctionalInterface
public interface Source {
    /** The bytes of a file from {@code offset} on: none, if it is shorter than that. */
    InputStream open(String file, long offset) throws IOException;

    /**
     * The site at an address. Over HTTP its streams resume by themselves, within a budget. An address that {@link
     * #accepts} refuses fails at the first {@link #open}.
     *
     * @param environment holds the proxy variables and {@code SSL_CERT_FILE}
     * @param token a bearer token, which goes only to the site's own origin
     */
    static Source at(URI site, Map<String, String> environment, Optional<String> token, Clock clock) {
        if (!accepts(site)) {
            return (_, _) -> {
                throw new ReleaseException(
                        Fault.INVALID, "a site's address must be https, file:/PATH, or http on loopback");
            };
        }
        return FileSource.accepts(site)
                ? new FileSource(site)
                : new HttpSource(site, environment, token, clock, Patience.USUAL);
    }

    /** Whether a site can be at this address: https, a local folder, or plain http on loopback. */
    static boolean accepts(URI site) {
        return site.getRawQuery() == null
                && site.getRawFragment() == null
                && (FileSource.accepts(site) || Connections.isSafe(site));
    }
}
