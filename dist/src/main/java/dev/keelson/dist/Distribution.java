package dev.keelson.dist;

import dev.keelson.os.Disk;
import dev.keelson.publish.config.Config;
import dev.keelson.publish.tarball.Tarball;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.jar.JarFile;
import java.util.stream.Stream;

/** What goes where in {@code target/keelson}, and what each part is made from. */
final class Distribution {

    private final Path checkout;
    private final Path scripts;
    private final Path work;
    private final Path home;
    private final IncrementalBuild steps;

    private Distribution(Path checkout) {
        this.checkout = checkout;
        scripts = checkout.resolve("dist/src/main/sh");
        work = checkout.resolve("dist/target/work");
        home = checkout.resolve("target/keelson");
        steps = new IncrementalBuild(
                work.resolve("stamps"),
                List.of(
                        Jdk.RELEASE,
                        checkout.resolve("dist/src/main/java"),
                        checkout.resolve("publish/src/main/java/dev/keelson/publish/jdk"),
                        checkout.resolve("publish/src/main/java/dev/keelson/publish/tarball")));
    }

    public static void main(String[] arguments) throws IOException, InterruptedException, ExecutionException {
        Distribution distribution = new Distribution(Path.of(arguments[0]).toRealPath());
        distribution.command();
        new KitsFolder(distribution.checkout, distribution.steps).assemble();
        distribution.portable();
        new NotesExample(distribution.checkout, distribution.steps).assemble();
        new MavenRepository(distribution.checkout, arguments[1], distribution.steps).assemble();
        distribution.archive();
    }

    private void command() throws IOException {
        List<Path> jars = Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
                .map(Path::of)
                .filter(Files::isRegularFile)
                .toList();
        steps.copyJars(jars, home.resolve("lib"));
        Path description = checkout.resolve("keelson.toml");
        List<String> modules =
                Config.read(description, "keelson.toml").common().java().orElseThrow();
        steps.make(
                home.resolve("runtime"), List.of(description), runtime -> Jdk.link(String.join(",", modules), runtime));
        steps.copy(scripts.resolve("keelson"), home.resolve("bin/keelson"));
        steps.copy(checkout.resolve("LICENSE"), home.resolve("LICENSE"));
        steps.copy(description, home.resolve("keelson.toml"));
        steps.make(home.resolve("keelson.aot"), List.of(home.resolve("lib"), description, scripts), this::trainCommand);
    }

    private void trainCommand(Path cache) throws IOException {
        Path training = IncrementalBuild.emptied(work.resolve("training"));
        List<String> jars = Disk.local().list(home.resolve("lib")).stream()
                .sorted()
                .map(jar -> home.resolve("lib").resolve(jar).toString())
                .toList();
        String classPath = String.join(File.pathSeparator, jars);
        Jdk.runScript(
                scripts.resolve("train-command.sh"),
                training,
                Map.of(
                        "KEELSON",
                        home.toString(),
                        "SCRIPTS",
                        checkout.resolve(KitsFolder.SCRIPTS).toString(),
                        "CLASSPATH",
                        classPath));
        new ClassLists(training.resolve("classes"))
                .dump(
                        home.resolve("runtime"),
                        cache,
                        "--enable-native-access=ALL-UNNAMED",
                        "--class-path=" + String.join(File.pathSeparator, beforeSealed(jars)));
    }

    /** A cache keeps the path at which a jar was sealed, and fails at any other. It may cover the first jars only. */
    private static List<String> beforeSealed(List<String> jars) throws IOException {
        for (int i = 0; i < jars.size(); i++) {
            try (JarFile jar = new JarFile(jars.get(i))) {
                if (jar.getManifest() != null
                        && Boolean.parseBoolean(
                                jar.getManifest().getMainAttributes().getValue("Sealed"))) {
                    return jars.subList(0, i);
                }
            }
        }
        return jars;
    }

    /** Keelson's own artifact: the command, less all that is for one platform. A release gives it a runtime for each. */
    private void portable() throws IOException {
        List<Path> parts = Stream.of("bin", "lib", "kits", "keelson.toml", "LICENSE")
                .map(home::resolve)
                .toList();
        steps.make(checkout.resolve("target/portable"), parts, folder -> {
            for (Path part : parts) {
                IncrementalBuild.copyTree(part, Files.createDirectories(folder).resolve(part.getFileName()));
            }
        });
    }

    private void archive() throws IOException {
        steps.make(
                checkout.resolve("target/keelson.tar.gz"), List.of(home), file -> Tarball.pack(home, "keelson/", file));
    }
}
