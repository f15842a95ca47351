package dev.keelson.console.access;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;

/**
 * What is known of a token, which is all but the secret.
 *
 * @param name what it is for, or in a session, the operator
 */
public record Token(String id, Kind kind, String name, String madeBy, Instant madeAt) {
    /** Each opens one door, and no other. */
    public enum Kind {
        API("kapi"),
        ENROLMENT("kenrol"),
        INVITATION("kinvite"),
        SESSION("ksession");

        final String prefix;

        Kind(String prefix) {
            this.prefix = prefix;
        }

        public Duration life() {
            return switch (this) {
                case API, ENROLMENT -> Duration.ofDays(100 * 365);
                case INVITATION -> Duration.ofDays(1);
                case SESSION -> Duration.ofDays(14);
            };
        }
    }

    /** How its holder is recorded. No operator can have a script's name, because of the brackets. */
    public String holder() {
        return kind == Kind.API ? name + " (API token)" : name;
    }

    static Token read(ResultSet row) throws SQLException {
        return new Token(
                row.getString("id"),
                Kind.valueOf(row.getString("kind")),
                row.getString("name"),
                row.getString("made_by"),
                Instant.ofEpochMilli(row.getLong("made_at")));
    }
}
