package dev.keelson.dist;

import dev.keelson.contract.StateFiles;
import dev.keelson.os.Disk;
import dev.keelson.publish.jdk.InstallerImage;
import dev.keelson.publish.tarball.KitPacker;
import dev.keelson.publish.tarball.Tarball;
import dev.keelson.release.Kit;
import dev.keelson.release.Platform;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;

/** Makes {@code target/keelson/kits}: the install scripts, this platform's runtime, and the installers. */
final class KitsFolder {
    static final String SCRIPTS = "installer/src/main/resources/dev/keelson/installer";

    /** Where zstd-jni's jar has the library for each platform. The others have only the installer for any platform. */
    private static final Map<Platform, String> ZSTD = Map.of(
            Platform.LINUX_X64, "linux/amd64",
            Platform.LINUX_ARM64, "linux/aarch64",
            Platform.DARWIN_X64, "darwin/x86_64",
            Platform.DARWIN_ARM64, "darwin/aarch64",
            Platform.WINDOWS_X64, "win/amd64");

    private final Platform host = Platform.host().orElseThrow();
    private final Path checkout;
    private final Path home;
    private final Path work;
    private final IncrementalBuild steps;

    KitsFolder(Path checkout, IncrementalBuild steps) {
        this.checkout = checkout;
        this.steps = steps;
        home = checkout.resolve("target/keelson");
        work = checkout.resolve("dist/target/work");
    }

    void assemble() throws IOException, InterruptedException, ExecutionException {
        Path image = work.resolve("runtime");
        Path runtime = work.resolve("runtime-kit");
        Path jar = work.resolve("installer.jar");
        Path installers = work.resolve("installer-kits");
        Path shaded = checkout.resolve("installer/target/installer.jar");
        Path training = checkout.resolve("dist/src/main/sh/train-installer.sh");

        steps.make(image, List.of(), this::link);
        FutureTask<Path> packing = new FutureTask<>(() -> {
            steps.make(runtime, List.of(), kits -> packRuntime(image, Files.createDirectory(kits)));
            return runtime;
        });
        Thread.ofPlatform().daemon().start(packing);
        steps.make(jar, List.of(shaded), file -> InstallerJar.write(shaded, file));
        steps.make(installers, List.of(jar, training), kits -> {
            Path classes = train(jar, new InstallerTraining(training, home, image, emptied("training")));
            packInstallers(jar, classes, Files.createDirectory(kits));
        });
        List<Path> parts = List.of(packing.get(), installers, checkout.resolve(SCRIPTS));
        steps.make(home.resolve("kits"), parts, kits -> {
            for (Path folder : parts) {
                copyFiles(folder, Files.createDirectories(kits));
            }
        });
    }

    private void link(Path image) throws IOException {
        Jdk.link(
                String.join(",", InstallerImage.MODULES),
                image,
                InstallerImage.options(Runtime.version().feature()));
        InstallerImage.trim(image);
    }

    private void packRuntime(Path image, Path kits) throws IOException {
        Path staged = emptied("staged-runtime").resolve("runtime");
        IncrementalBuild.copyTree(image, staged);
        KitPacker.pack(staged, Kit.Kind.RUNTIME, host, kits);
    }

    /** Gives the list of the classes that the installer loads. */
    private Path train(Path jar, InstallerTraining training) throws IOException {
        Path kits = emptied("training-kits");
        copyFiles(checkout.resolve(SCRIPTS), kits);
        Tarball.pack(stage(jar, host), "", kits.resolve(KitPacker.archiveName(Kit.Kind.INSTALLER, Platform.ANY)));
        return training.train(kits).merge(work.resolve("installer.classes"));
    }

    private void packInstallers(Path jar, Path classes, Path kits) throws IOException {
        for (Platform platform : Platform.values()) {
            if (platform == Platform.ANY || ZSTD.containsKey(platform)) {
                Path staged = stage(jar, platform);
                Files.copy(
                        classes,
                        Files.createDirectory(staged.resolve(StateFiles.CLASS_CACHE))
                                .resolve("classes"));
                KitPacker.pack(staged, Kit.Kind.INSTALLER, platform, kits);
            }
        }
    }

    private Path stage(Path jar, Platform platform) throws IOException {
        Path staged = emptied("staged");
        Files.copy(jar, staged.resolve("installer.jar"));
        if (ZSTD.containsKey(platform)) {
            Path zstd = Disk.local().list(home.resolve("lib")).stream()
                    .filter(name -> name.startsWith("zstd-jni-"))
                    .map(home.resolve("lib")::resolve)
                    .findFirst()
                    .orElseThrow();
            try (FileSystem libraries = FileSystems.newFileSystem(zstd)) {
                copyFiles(libraries.getPath(ZSTD.get(platform)), staged);
            }
        }
        return staged;
    }

    private Path emptied(String name) throws IOException {
        return IncrementalBuild.emptied(work.resolve(name));
    }

    private static void copyFiles(Path from, Path to) throws IOException {
        try (Stream<Path> files = Files.list(from)) {
            for (Path file : files.toList()) {
                Files.copy(file, to.resolve(String.valueOf(file.getFileName())));
            }
        }
    }
}
