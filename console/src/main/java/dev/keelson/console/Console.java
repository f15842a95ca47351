package dev.keelson.console;

import dev.keelson.console.access.Audit;
import dev.keelson.console.access.Grant;
import dev.keelson.console.access.Operators;
import dev.keelson.console.access.Role;
import dev.keelson.console.access.Tokens;
import dev.keelson.console.fleet.Machines;
import dev.keelson.console.fleet.Roster;
import dev.keelson.console.page.SignInPages;
import dev.keelson.console.store.Database;
import dev.keelson.console.store.Refusal;
import dev.keelson.console.web.Frontage;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * One product's console. All of its state is in the database, so several consoles can share one database, and any of
 * them can be killed. A method that refuses what it is given throws {@link IllegalArgumentException}, with a sentence
 * for the person.
 */
public final class Console implements AutoCloseable {
    private final String product;
    private final Database database;
    private final Tokens tokens;
    private final Operators operators;
    private final Roster roster;
    private final PeriodicTasks tasks = new PeriodicTasks();

    Console(String product, Database database) {
        this.product = product;
        this.database = database;
        Audit audit = new Audit(database);
        tokens = new Tokens(database, audit);
        operators = new Operators(database, tokens, audit);
        roster = new Roster(database, new Machines(database), audit);
    }

    /**
     * Opens the file, and brings it up to date.
     *
     * @throws NoSuchFileException when there is no database, and none is to be created
     */
    public static Console onSqlite(String product, Path file, boolean create) throws IOException {
        return new Console(product, Database.sqlite(file, product, ifAbsent(create), InstantSource.system()));
    }

    /** As {@link #onSqlite}. It takes a URL as libpq or JDBC would write it. */
    public static Console onPostgres(String product, String url, boolean create) throws IOException {
        return new Console(product, Database.postgres(url, product, ifAbsent(create), InstantSource.system()));
    }

    public boolean hasAdmin() {
        return operators.hasAdmin();
    }

    /** The path of a one-time link, at which someone becomes an operator. */
    public String invite(String role) {
        return SignInPages.JOIN + issue(() -> Grant.invitation(Role.named(role)));
    }

    /** The path of a one-time link, at which this operator chooses a new password. */
    public String reset(String operator) {
        return SignInPages.JOIN
                + issue(() -> Grant.reset(operators
                        .find(operator)
                        .orElseThrow(() -> Refusal.invalid("There is no operator called \"" + operator + "\"."))));
    }

    public String issueApiToken(String name, String role) {
        return issue(() -> Grant.api(name, Role.named(role)));
    }

    /** Its machines join this group, or the usual one if the name is empty. */
    public String issueEnrolmentToken(String name, String group) {
        return issue(() -> Grant.enrolment(name, roster.groupName(group)));
    }

    /** The public address that is given, checked, or else the one that a console was last started with. */
    public Optional<String> publicUrl(Optional<String> given) {
        return refusing(() -> Frontage.of(given, List.of()))
                .publicUrl()
                .map(URI::toString)
                .or(() -> database.read(handle -> handle.select("select public_url from fleet")
                        .mapTo(String.class)
                        .findOne()));
    }

    /** Serves the pages, the APIs and the site, and advances rollouts. Close the server before the console. */
    public Server serve(Hosting hosting, String host, int port) throws IOException {
        Frontage frontage = refusing(() -> Frontage.of(hosting.publicUrl(), hosting.trustedProxies()));
        Wiring wiring = new Wiring(product, database, hosting, frontage);
        Server server = Server.start(host, port, wiring::addTo);
        database.change(handle -> handle.createUpdate("update fleet set public_url = :url")
                .bind("url", frontage.publicUrl().map(URI::toString).orElse(null))
                .execute());
        wiring.start(tasks);
        return server;
    }

    @Override
    public void close() {
        tasks.close();
        database.close();
    }

    private String issue(Supplier<Grant> grant) {
        return refusing(() -> tokens.issue(grant.get(), Operators.COMMAND_LINE));
    }

    private static <T> T refusing(Supplier<T> work) {
        try {
            return work.get();
        } catch (Refusal e) {
            throw new IllegalArgumentException(e.sentence(), e);
        }
    }

    private static Database.IfAbsent ifAbsent(boolean create) {
        return create ? Database.IfAbsent.CREATE : Database.IfAbsent.FAIL;
    }
}
