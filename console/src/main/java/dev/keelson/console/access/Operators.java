package dev.keelson.console.access;

import static java.util.stream.Collectors.toMap;

import dev.keelson.console.store.Database;
import dev.keelson.console.store.Names;
import dev.keelson.console.store.Refusal;
import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** The people who sign in, and their roles. {@link Passwords} lets them in. */
public record Operators(Database database, Tokens tokens, Audit audit) {
    /** Recorded as the author of what the {@code keelson} command does. No operator's name can hold brackets. */
    public static final String COMMAND_LINE = "(command line)";

    public record Operator(String name, Role role) {}

    public List<Operator> all() {
        return database.read(handle -> handle.select("select name, role from operator order by name")
                .map((row, _) -> new Operator(row.getString(1), Role.valueOf(row.getString(2))))
                .list());
    }

    public boolean hasAdmin() {
        return all().stream().anyMatch(operator -> operator.role() == Role.ADMIN);
    }

    /** Whatever the case in which the name was typed, and with or without its joiners. */
    public Optional<Operator> find(String typedName) {
        Map<String, Operator> all = all().stream().collect(toMap(Operator::name, operator -> operator));
        return Names.among(all.keySet(), asStored(typedName)).map(all::get);
    }

    /** The links that they have made end with the change, because a link could give them their old role back. */
    public void setRole(String name, Role role, String by) {
        database.change(handle -> {
            Operator operator = another(name, by).orElseThrow(() -> Refusal.unknown("operator"));
            if (operator.role() != role) {
                handle.execute("update operator set role = ? where name = ?", role, operator.name());
                handle.execute("update token set role = ? where kind = 'SESSION' and name = ?", role, operator.name());
                handle.execute(
                        "delete from token where kind in ('INVITATION', 'RESET') and made_by = ?", operator.name());
                audit.record(by, "Made " + operator.name() + " " + role.withArticle() + ".");
            }
        });
    }

    /**
     * Deletes an operator with their sessions and links. One who has gone already is no error.
     *
     * @param withTokens whether to revoke the API and enrolment tokens that they made
     */
    public void remove(String name, boolean withTokens, String by) {
        database.change(handle -> another(name, by).map(Operator::name).ifPresent(removed -> {
            handle.execute("delete from operator where name = ?", removed);
            handle.execute("""
                    delete from token where kind in ('SESSION', 'INVITATION', 'RESET') and made_by = ?
                        or kind = 'RESET' and name = ?""", removed, removed);
            audit.record(by, "Removed the operator " + removed + ".");
            if (withTokens) {
                tokens.madeBy(removed).forEach(token -> tokens.revoke(token.id(), by));
            }
        }));
    }

    /** A name is stored in lower case, because a phone capitalises it unasked. */
    static String asStored(String typedName) {
        return Normalizer.normalize(typedName.strip(), Normalizer.Form.NFC).toLowerCase(Locale.ROOT);
    }

    /** Only another admin changes an operator, so one admin always remains. */
    private Optional<Operator> another(String name, String by) {
        Optional<Operator> actor = find(by).filter(operator -> operator.role() == Role.ADMIN);
        Optional<Operator> other = find(name);
        if (actor.isEmpty() || actor.equals(other)) {
            throw Refusal.conflict("Only another admin can remove " + name + ", or change their role.");
        }
        return other;
    }
}
