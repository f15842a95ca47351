package dev.keelson.cli;

import dev.keelson.cli.config.Config;
import dev.keelson.cli.site.Keys;
import dev.keelson.cli.site.Kits;
import dev.keelson.cli.site.Rotation;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "keys",
        description = "Manages the keys that sign the site.",
        subcommands = {KeysCommand.Create.class, KeysCommand.Rotate.class})
final class KeysCommand {
    @Command(name = "create", description = "Creates the root and signing keys. Keys that exist are kept.")
    static final class Create implements Keelson.Action {
        @Override
        public void run(Invocation invocation, Project project) throws IOException {
            create(invocation, project.keys(project.config().name()));
        }
    }

    @Command(name = "rotate", description = "Replaces the signing key, revokes the old one, and signs the site again.")
    static final class Rotate implements Keelson.Action {
        @Option(names = "--root", description = "Replace the root key as well.")
        boolean root;

        @Mixin
        FromOption from = new FromOption();

        @Override
        public void run(Invocation invocation, Project project) throws IOException {
            Config config = project.config();
            Keys keys = project.keys(config.name());
            Kits kits = Kits.in(invocation.disk(), invocation.distribution());
            project.requireSite(from);
            boolean newRoot =
                    new Rotation(config, keys, kits).run(project.site(), from.live(invocation, config.name()), root);
            invocation.say("Replaced the " + (newRoot ? "root and signing keys" : "signing key") + " in "
                    + keys.folder() + ", and signed the site again.");
            invocation.say(
                    "Back up the keys, give CI the new signing.pem, and upload the site: keys.json and then the install scripts go last.");
        }
    }

    static void create(Invocation invocation, Keys keys) throws IOException {
        invocation.say(
                keys.create()
                        ? "Created the keys in " + keys.folder() + ". Back them up: installed machines trust no others."
                        : "Kept the keys that are already in " + keys.folder() + ".");
    }
}
