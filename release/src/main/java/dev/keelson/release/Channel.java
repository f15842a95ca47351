package dev.keelson.release;

import dev.keelson.json.Json;
import dev.keelson.json.MalformedException;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.Optional;
import java.util.regex.Pattern;

/** A name that points at a version. Its sequence grows with each move, so an old copy cannot be replayed. */
public record Channel(String name, long sequence, Version version, Optional<Instant> expires) {
    static final String KIND = "channel";

    private static final Pattern NAME = Pattern.compile("[a-z0-9][a-z0-9._-]{0,63}");

    /** Lower case only, because the site may lie on a filesystem that ignores case. */
    public static boolean isName(String name) {
        return NAME.matcher(name).matches();
    }

    /** Its name on the site. */
    public static String file(String name) {
        return "channel-" + name + ".json";
    }

    static Channel from(Json json) throws MalformedException {
        try {
            Optional<Instant> expires =
                    json.has("expires") ? Optional.of(Instant.parse(json.text("expires"))) : Optional.empty();
            return new Channel(
                    json.text("channel"), json.number("sequence"), Version.from(json.text("version")), expires);
        } catch (DateTimeException e) {
            throw new MalformedException("\"expires\" is not a time");
        }
    }

    Json addTo(Json json) {
        return json.put("channel", name)
                .put("sequence", sequence)
                .put("version", version.toString())
                .put("expires", expires.map(Instant::toString).orElse(null));
    }
}
