package dev.keelson.cli;

import dev.keelson.cli.config.Config;
import dev.keelson.cli.jdk.Jlink;
import dev.keelson.cli.jdk.Jmods;
import dev.keelson.cli.refusal.Refusal;
import dev.keelson.cli.site.Kits;
import dev.keelson.cli.site.Site;
import dev.keelson.cli.tarball.Tarball;
import dev.keelson.release.Platform;
import java.io.IOException;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "runtime",
        description = "Manages the Java runtimes that run the installer.",
        subcommands = RuntimeCommand.Add.class)
final class RuntimeCommand {
    @Command(name = "add", description = "Links the installer's runtime for another platform, and adds it to the site.")
    static final class Add implements Keelson.Action {
        @Parameters(index = "0", paramLabel = "PLATFORM", description = "Such as windows-x64 or darwin-arm64.")
        String id = "";

        @Parameters(index = "1", paramLabel = "PATH", description = "That platform's JDK, 22 or later, or its jmods.")
        String path = "";

        @Mixin
        FromOption from = new FromOption();

        @Override
        public void run(Invocation invocation, Project project) throws IOException {
            Platform platform = Arguments.platform(id);
            Config config = project.config();
            Kits kits = Kits.in(invocation.disk(), invocation.distribution());
            if (platform == Platform.ANY) {
                throw new Refusal("a runtime is for one platform, such as windows-x64.");
            }
            if (kits.hasRuntime(platform)) {
                throw new Refusal("Keelson brings its own runtime for " + id + ", and every release adds it.");
            }
            Jmods jmods = Jmods.of(platform, invocation.resolve(path), path);
            Jlink jlink =
                    Jlink.find(jmods, invocation.processes(), invocation.childEnvironment(), invocation.directory());
            try (Site site = project.open(config.name(), from)) {
                Path scratch = site.draft().scratch();
                Path archive = scratch.resolve("runtime.tar.gz");
                jlink.link(scratch.resolve("image"));
                Tarball.pack(scratch.resolve("image"), "", archive);
                site.setInstaller(kits.withRuntime(invocation.disk(), platform, archive), config.url());
                String runtime = "Java " + jmods.feature() + " runtime for " + id + ".";
                invocation.say((site.commit() ? "Added a " : "The site already has this ") + runtime);
            }
        }
    }
}
