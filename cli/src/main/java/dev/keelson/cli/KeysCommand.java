package dev.keelson.cli;

import dev.keelson.cli.site.Keys;
import java.io.IOException;
import picocli.CommandLine.Command;

@Command(name = "keys", description = "Manages the keys that sign the site.", subcommands = KeysCommand.Create.class)
final class KeysCommand {
    @Command(name = "create", description = "Creates the root and signing keys. Keys that exist are kept.")
    static final class Create implements Keelson.Action {
        @Override
        public void run(Invocation invocation, Project project) throws IOException {
            create(invocation, project.keys(project.config().name()));
        }
    }

    static void create(Invocation invocation, Keys keys) throws IOException {
        invocation.say(
                keys.create()
                        ? "Created the keys in " + keys.folder() + ". Back them up: installed machines trust no others."
                        : "Kept the keys that are already in " + keys.folder() + ".");
    }
}
