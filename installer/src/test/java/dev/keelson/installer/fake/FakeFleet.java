package dev.keelson.installer.fake;

import dev.keelson.json.Json;
import dev.keelson.net.ConsoleLink;
import java.io.IOException;
import java.net.ConnectException;
import java.net.URI;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** A console that enrols machines and lets them leave. */
public final class FakeFleet implements ConsoleLink.Transport {
    public static final String ADDRESS = "https://console.example";
    public static final String ENROLMENT_TOKEN = "welcome";

    /** What each member said as it enrolled, by its token. */
    public final Map<String, Json> members = new HashMap<>();

    private int issued;

    @Override
    public synchronized Optional<Json> post(URI address, String token, Json body) throws IOException {
        if (!address.toString().startsWith(ADDRESS + "/api/v1/machine/")) {
            throw new ConnectException(address.getHost());
        }
        if (address.getPath().endsWith("/enrol") && token.equals(ENROLMENT_TOKEN)) {
            members.put("machine-" + ++issued, body);
            return Optional.of(new Json().put("token", "machine-" + issued));
        }
        if (address.getPath().endsWith("/leave") && members.remove(token) != null) {
            return Optional.empty();
        }
        throw new ConsoleLink.Refused(401, Optional.of("That token is not valid."), false);
    }
}
