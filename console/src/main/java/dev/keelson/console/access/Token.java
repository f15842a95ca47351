package dev.keelson.console.access;

import dev.keelson.console.store.Refusal;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;

/** A token's stored details, which do not include its secret. */
public record Token(String id, Grant grant, String madeBy, Instant madeAt) {
    /**
     * The name under which the holder's actions are recorded. A script's name has brackets, so that no operator can
     * have it.
     */
    public String holder() {
        return grant.kind() == Grant.Kind.API ? grant.name() + " (API token)" : grant.name();
    }

    public void require(Role role) {
        if (!grant.role().includes(role)) {
            throw Refusal.forbidden("That takes " + role.withArticle() + ", and " + holder() + " is "
                    + grant.role().withArticle() + ".");
        }
    }

    static Token read(ResultSet row) throws SQLException {
        return new Token(
                row.getString("id"),
                new Grant(
                        Grant.Kind.valueOf(row.getString("kind")),
                        row.getString("name"),
                        Role.valueOf(row.getString("role")),
                        row.getString("group_name")),
                row.getString("made_by"),
                Instant.ofEpochMilli(row.getLong("made_at")));
    }
}
