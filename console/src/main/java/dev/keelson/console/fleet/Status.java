package dev.keelson.console.fleet;

import dev.keelson.console.store.Refusal;
import dev.keelson.json.Json;
import dev.keelson.json.MalformedException;
import dev.keelson.release.Channel;
import dev.keelson.release.Version;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jdbi.v3.core.statement.SqlStatement;

/**
 * What a machine reports about itself when it enrols or polls.
 *
 * @param pinned whether its owner has pinned a version; empty when the machine does not say
 * @param channel the channel that it was installed from, if it says
 */
public record Status(
        Version version, String platform, boolean running, Optional<Boolean> pinned, Optional<String> channel) {
    private static final Pattern PLATFORM = Pattern.compile("[a-z0-9_-]{1,32}");

    public static Status from(Json json) throws MalformedException {
        Version version =
                Version.parse(json.text("version")).orElseThrow(() -> Refusal.invalid("\"version\" is not a version."));
        if (!PLATFORM.matcher(json.text("platform")).matches()) {
            throw Refusal.invalid("\"platform\" is not a platform, such as linux-x64.");
        }
        return new Status(
                version,
                json.text("platform"),
                !json.has("running") || json.flag("running"),
                json.has("pinned") ? Optional.of(json.flag("pinned")) : Optional.empty(),
                Optional.ofNullable(json.textOrNull("channel")).filter(Channel::isName));
    }

    public boolean isPinned() {
        return pinned.orElse(false);
    }

    /** Gives a statement the values of the machine's columns, under their names. */
    <S extends SqlStatement<S>> S bindTo(S statement) {
        return statement
                .bind("version", version.toString())
                .bind("version_key", version.sortKey())
                .bind("platform", platform)
                .bind("running", running)
                .bind("pinned", pinned.orElse(null))
                .bind("channel", channel.orElse(null));
    }

    static Status read(ResultSet row) throws SQLException {
        return new Status(
                Version.parse(row.getString("version")).orElseThrow(),
                row.getString("platform"),
                row.getBoolean("running"),
                row.getObject("pinned") == null ? Optional.empty() : Optional.of(row.getBoolean("pinned")),
                Optional.ofNullable(row.getString("channel")));
    }
}
