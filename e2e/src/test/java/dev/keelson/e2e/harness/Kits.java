package dev.keelson.e2e.harness;

import dev.keelson.os.Disk;
import dev.keelson.release.Sha256;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The installer and its runtime, unpacked once for all the machines whose test is not about fetching them. */
final class Kits {
    private static final Shared<Path> UNPACKED = new Shared<>(Kits::unpack);

    private Kits() {}

    /** Leaves a state directory as the install script does once it has fetched the kits. */
    static void linkInto(Path state) throws IOException {
        Path unpacked = UNPACKED.get();
        Path kits = state.resolve("kit");
        Disk.local().ensureDirectory(state, Disk.PRIVATE_DIRECTORY);
        try (Stream<Path> tree = Files.walk(unpacked)) {
            for (Path path : tree.toList()) {
                Path link = kits.resolve(unpacked.relativize(path));
                if (Files.isDirectory(path)) {
                    Files.createDirectories(link);
                } else {
                    Files.createLink(link, path);
                }
            }
        }
        for (String digest : Disk.local().list(kits)) {
            // Made first and then written, so that it is no older than its directory.
            Files.writeString(Files.createFile(kits.resolve(digest).resolve(".ok")), digest + "\n");
        }
    }

    private static Path unpack(Sandbox sandbox) throws IOException {
        Shell shell = sandbox.shell("kits");
        for (String kit : List.of("runtime", "installer")) {
            Path archive = Programs.BUILT.resolve("keelson/kits/" + kit + "-" + Programs.PLATFORM + ".tar.gz");
            shell.run("mkdir $1 && tar -xozf \"$2\" -C $1", Sha256.of(Disk.local(), archive), archive.toString())
                    .exits(0);
        }
        return shell.home();
    }
}
