package dev.keelson.console.access;

import dev.keelson.console.access.Operators.Operator;
import dev.keelson.console.store.Database;
import dev.keelson.console.store.Names;
import dev.keelson.console.store.Refusal;
import java.util.Optional;
import org.jdbi.v3.core.Handle;

/** Lets operators in: by a one-time link at which they choose a password, and from then on by that password. */
public record Passwords(Database database, Operators operators, Tokens tokens, Audit audit) {
    public static final int SHORTEST = 12;

    /** The invitation or the reset that has this secret, until it is used. */
    public Optional<Token> link(String secret) {
        return tokens.find(Grant.Kind.INVITATION, secret).or(() -> tokens.find(Grant.Kind.RESET, secret));
    }

    /**
     * Uses up a link, and returns a session's secret. An invitation only ever makes a new operator, and a reset only
     * ever changes the password of the one that it names.
     */
    public String useLink(String secret, String typedName, String password) {
        String hash = hash("password", password);
        return database.write(handle -> {
            Token link = link(secret).orElseThrow(() -> Refusal.unknown("link"));
            tokens.discard(link);
            Operator operator = link.grant().kind() == Grant.Kind.RESET
                    ? reset(link.grant().name(), hash)
                    : admit(handle, link, typedName, hash);
            return tokens.issue(Grant.session(operator), operator.name());
        });
    }

    /** Returns a session's secret. */
    public String signIn(String typedName, String password) {
        Optional<String> stored = hashOf(typedName);
        boolean right = Secrets.isPassword(password, stored.orElse(Secrets.NO_PASSWORD));
        return database.write(_ -> {
            if (!right || !hashOf(typedName).equals(stored)) { // The password may have changed during the check.
                throw Refusal.invalid("password", "That name and password do not match.");
            }
            Operator operator = operators.find(typedName).orElseThrow();
            return tokens.issue(Grant.session(operator), operator.name());
        });
    }

    /** Ends the operator's other sessions. Asking for the password that they have is no error, so a form may come twice. */
    public void change(Token session, String current, String wanted) {
        String stored = hashOf(session.holder()).orElse(Secrets.NO_PASSWORD);
        if (Secrets.isPassword(current, stored)) {
            String hash = hash("new", wanted);
            database.change(_ -> {
                set(session.holder(), hash, session.id());
                audit.record(session.holder(), "Changed their password.");
            });
        } else if (!Secrets.isPassword(wanted, stored)) {
            throw Refusal.invalid("password", "That is not your current password.");
        }
    }

    private Operator admit(Handle handle, Token invitation, String typedName, String hash) {
        String name = Operators.asStored(Names.checked("name", typedName));
        if (operators.find(name).isPresent()) {
            throw Refusal.invalid("name", "There is already an operator called " + name + ". Choose another name.");
        }
        if (invitation.grant().role() == Role.ADMIN && !operators.hasAdmin()) {
            // Until now, each start of the console has logged such an invitation.
            handle.execute("delete from token where kind = 'INVITATION' and role = 'ADMIN'");
        }
        Operator operator = new Operator(name, invitation.grant().role());
        handle.execute(
                "insert into operator (name, role, password, joined_at) values (?, ?, ?, ?)",
                name,
                operator.role(),
                hash,
                database.now());
        audit.record(name, "Became " + operator.role().withArticle() + ", invited by " + invitation.madeBy() + ".");
        return operator;
    }

    private Operator reset(String name, String hash) {
        set(name, hash, "");
        audit.record(name, "Chose a new password, at a link.");
        return operators.find(name).orElseThrow();
    }

    private void set(String name, String hash, String keptSession) {
        database.change(handle -> {
            handle.execute("update operator set password = ? where name = ?", hash, name);
            handle.execute("""
                    delete from token where id <> ?
                        and (kind in ('SESSION', 'RESET') and name = ? or kind in ('INVITATION', 'RESET') and made_by = ?)""", keptSession, name, name);
        });
    }

    private Optional<String> hashOf(String typedName) {
        return operators
                .find(typedName)
                .flatMap(operator -> database.read(
                        handle -> handle.select("select password from operator where name = ?", operator.name())
                                .mapTo(String.class)
                                .findOne()));
    }

    private static String hash(String field, String password) {
        if (password.length() < SHORTEST) {
            throw Refusal.invalid(field, "A password has at least " + SHORTEST + " characters.");
        }
        return Secrets.hashPassword(password);
    }
}
