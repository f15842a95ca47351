package dev.keelson.cli;

import dev.keelson.console.Console;
import dev.keelson.console.Hosting;
import dev.keelson.publish.SiteFolder;
import dev.keelson.publish.refusal.Refusal;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;
import picocli.CommandLine.ScopeType;

@Command(
        name = "console",
        description = "Serves the site, and a web console that upgrades the fleet, until it is stopped.",
        subcommands = {ConsoleCommand.Invite.class, ConsoleCommand.Reset.class, ConsoleCommand.IssueToken.class})
final class ConsoleCommand implements Keelson.Action {
    private static final String ADMIN = "admin";

    @Mixin
    ListenOptions listen = new ListenOptions();

    @Option(
            names = "--database",
            paramLabel = "URL",
            scope = ScopeType.INHERIT,
            description = "A postgresql:// URL, or a SQLite file. Default: KEELSON_DATABASE, or console.db")
    @Nullable
    String database;

    @Option(
            names = "--public-url",
            paramLabel = "URL",
            scope = ScopeType.INHERIT,
            description =
                    "The console's address behind a TLS proxy, for links and commands. Default: KEELSON_PUBLIC_URL")
    @Nullable
    String publicUrl;

    @Option(
            names = "--trusted-proxy",
            paramLabel = "ADDRESS",
            split = ",",
            description =
                    "An IP address, or a range such as 10.0.0.0/8, whose X-Forwarded-For is believed. It can be repeated.")
    List<String> trustedProxies = new ArrayList<>();

    @FunctionalInterface
    private interface Use {
        void of(Console console) throws IOException;
    }

    @Command(name = "invite", description = "Prints a one-time link for a new operator.")
    static final class Invite implements Keelson.Action {
        @ParentCommand
        ConsoleCommand parent = new ConsoleCommand();

        @Option(names = "--role", paramLabel = "ROLE", description = "viewer, operator or admin. Default: admin")
        String role = ADMIN;

        @Option(names = "--create", description = "Create the database if there is none.")
        boolean create;

        @Override
        public void run(Invocation invocation, Project project) throws IOException {
            parent.use(
                    project,
                    create,
                    console -> invocation.say(parent.address(console, project) + console.invite(role)));
        }
    }

    @Command(name = "reset", description = "Prints a one-time link at which an operator chooses a new password.")
    static final class Reset implements Keelson.Action {
        @ParentCommand
        ConsoleCommand parent = new ConsoleCommand();

        @Parameters(paramLabel = "NAME", description = "The operator's name.")
        String name = "";

        @Override
        public void run(Invocation invocation, Project project) throws IOException {
            parent.use(
                    project, false, console -> invocation.say(parent.address(console, project) + console.reset(name)));
        }
    }

    @Command(name = "token", description = "Prints a new API token, for a script.")
    static final class IssueToken implements Keelson.Action {
        @ParentCommand
        ConsoleCommand parent = new ConsoleCommand();

        @Parameters(paramLabel = "NAME", description = "What it is for.")
        String name = "";

        @Option(names = "--role", paramLabel = "ROLE", description = "viewer, operator or admin. Default: admin")
        @Nullable
        String role;

        @Option(names = "--enrolment", description = "Make it a token that machines join with.")
        boolean enrolment;

        @Option(
                names = "--group",
                paramLabel = "GROUP",
                description = "The group that those machines join. Default: default")
        @Nullable
        String group;

        @Override
        public void run(Invocation invocation, Project project) throws IOException {
            if (enrolment ? role != null : group != null) {
                throw new Refusal(
                        enrolment
                                ? "an enrolment token has no role. Leave out --role."
                                : "only an enrolment token has a group. Add --enrolment.");
            }
            parent.use(
                    project,
                    true,
                    console -> invocation.say(
                            enrolment
                                    ? console.issueEnrolmentToken(name, Objects.requireNonNullElse(group, ""))
                                    : console.issueApiToken(name, Objects.requireNonNullElse(role, ADMIN))));
        }
    }

    @Override
    public void run(Invocation invocation, Project project) throws IOException {
        Hosting hosting = new Hosting(
                project.site().real(),
                project.config().url(),
                publicUrl(invocation),
                trustedProxies,
                invocation.environment());
        use(
                project,
                true,
                console -> listen.serve(project, (host, port) -> console.serve(hosting, host, port), local -> {
                    Optional<String> outside = console.publicUrl(hosting.publicUrl());
                    invocation.say("Serving " + project.siteName() + " and the console at " + local
                            + outside.map(url -> ", for " + url).orElse(""));
                    if (!console.hasAdmin()) {
                        invocation.say("Become its first operator at this one-time link: " + outside.orElse(local)
                                + console.invite(ADMIN));
                    }
                }));
    }

    private Optional<String> publicUrl(Invocation invocation) {
        return Optional.ofNullable(publicUrl).or(() -> invocation.variable("KEELSON_PUBLIC_URL"));
    }

    private String address(Console console, Project project) throws IOException {
        return console.publicUrl(publicUrl(project.invocation())).orElse(listen.address(project));
    }

    private void use(Project project, boolean create, Use use) throws IOException {
        try (Console console = open(project, create)) {
            use.of(console);
        } catch (IllegalArgumentException e) {
            String sentence = String.valueOf(e.getMessage());
            throw new Refusal(sentence.substring(0, 1).toLowerCase(Locale.ROOT) + sentence.substring(1));
        }
    }

    private Console open(Project project, boolean create) throws IOException {
        String product = project.config().name();
        String where = Optional.ofNullable(database)
                .or(() -> project.invocation().variable("KEELSON_DATABASE"))
                .orElse("console.db");
        Optional<Path> file = sqliteFile(project.invocation(), where);
        if (file.isPresent() && project.site().wouldPublish(file.get())) {
            throw new Refusal("the database " + where
                    + " is inside the site, where anyone could fetch it. Name another with --database.");
        }
        try {
            return file.isPresent()
                    ? Console.onSqlite(product, file.get(), create)
                    : Console.onPostgres(product, where, create);
        } catch (IOException e) {
            // A URL is not repeated, because it may hold a password.
            throw new Refusal(
                    e instanceof NoSuchFileException && !create
                            ? "there is no console's database " + (file.isPresent() ? "at " + where : "at that URL")
                                    + ". Name the one that the console uses with --database, or start keelson console to create it."
                            : "cannot use the database" + (file.isPresent() ? " " + where : "") + ": "
                                    + Refusal.reason(e) + ".");
        }
    }

    private static Optional<Path> sqliteFile(Invocation invocation, String where) throws IOException {
        String name = where.replaceFirst("^(jdbc:)?sqlite:(//)?", "");
        return name.contains("://") ? Optional.empty() : Optional.of(SiteFolder.resolveLinks(invocation.resolve(name)));
    }
}
