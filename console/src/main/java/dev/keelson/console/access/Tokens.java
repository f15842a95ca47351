package dev.keelson.console.access;

import dev.keelson.console.store.Database;
import java.util.List;
import java.util.Optional;

/** Issues, finds and revokes tokens. Each use is looked up, so a revocation holds at once on every console. */
public record Tokens(Database database, Audit audit) {
    /** Returns the secret. Only its hash is stored. */
    public String issue(Grant grant, String by) {
        return issue(grant, by, Secrets.newDigits());
    }

    /** As {@link #issue(Grant, String)}, with digits that the caller can derive again and nobody else can guess. */
    public String issue(Grant grant, String by, String digits) {
        String secret = grant.kind().secret(digits);
        long now = database.now();
        database.change(handle -> {
            handle.execute("delete from token where expires_at <= ?", now);
            handle.execute(
                    """
                    insert into token (id, hash, kind, name, role, group_name, made_by, made_at, expires_at)
                    values (?, ?, ?, ?, ?, ?, ?, ?, ?)""",
                    Secrets.newId(),
                    Secrets.hash(secret),
                    grant.kind(),
                    grant.name(),
                    grant.role(),
                    grant.group(),
                    by,
                    now,
                    now + grant.kind().life().toMillis());
            audit.record(by, grant.kind() == Grant.Kind.SESSION ? "Signed in." : "Made " + grant.describe() + ".");
        });
        return secret;
    }

    public Optional<Token> find(Grant.Kind kind, String secret) {
        return select("hash = ?", Secrets.hash(secret)).stream()
                .filter(token -> token.grant().kind() == kind)
                .findFirst();
    }

    public Optional<Token> get(String id) {
        return select("id = ? and kind <> 'SESSION'", id).stream().findFirst();
    }

    /** The tokens that have not expired, except sessions. */
    public List<Token> all() {
        return select("kind <> ?", Grant.Kind.SESSION);
    }

    /** The API and enrolment tokens that this operator made, which can outlast them. */
    public List<Token> madeBy(String operator) {
        return select("made_by = ? and kind in ('API', 'ENROLMENT')", operator);
    }

    /** Machines that enrolled with this token stay enrolled. A token that has gone already is no error. */
    public void revoke(String id, String by) {
        database.change(_ -> get(id).ifPresent(token -> {
            discard(token);
            audit.record(by, "Revoked " + token.grant().describe() + ".");
        }));
    }

    /** Ends a session, or a link that has been used. */
    public void discard(Token token) {
        database.change(handle -> handle.execute("delete from token where id = ?", token.id()));
    }

    private List<Token> select(String condition, Object value) {
        return database.read(handle -> handle.select(
                        "select * from token where " + condition + " and expires_at > ? order by made_at desc, id",
                        value,
                        database.now())
                .map((row, _) -> Token.read(row))
                .list());
    }
}
