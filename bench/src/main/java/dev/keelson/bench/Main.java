package dev.keelson.bench;

import dev.keelson.os.Disk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.ExecutionException;

/** Runs the benchmarks that are named, or all of them, from this module's folder. */
final class Main {
    private static final List<String> ALL = List.of(
            "size",
            "upgrades",
            "deltas",
            "release",
            "maven",
            "scale",
            "memory",
            "data",
            "listen",
            "agent",
            "calls",
            "console");

    private Main() {}

    public static void main(String[] arguments) throws InterruptedException, ExecutionException {
        // Otherwise the server's small answers wait 40 ms for an acknowledgement.
        System.setProperty("sun.net.httpserver.nodelay", "true");
        try {
            for (String name : arguments.length == 0 ? ALL : List.of(arguments)) {
                run(name);
            }
        } catch (IOException e) {
            System.err.println(e);
            System.exit(1);
        }
        System.exit(0); // The web servers end here.
    }

    private static void run(String name) throws IOException, InterruptedException, ExecutionException {
        // Not in the temporary folder, which may be in memory, where a sync costs nothing.
        Path lab = Files.createTempDirectory(Path.of("target").toRealPath(), "lab");
        try {
            switch (name) {
                case "size" -> Footprint.measure(lab);
                case "upgrades" -> new Caddy(lab).upgrades();
                case "deltas" -> new Caddy(lab).deltas();
                case "release" -> ReleaseTime.measure(lab);
                case "maven" -> MavenTree.measure(lab);
                case "scale" -> new Scale(lab).time();
                case "memory" -> new Scale(lab).memory();
                case "data" -> new Data(lab).measure();
                case "listen" -> new Listen(lab).measure();
                case "agent" -> new IdleAgent(lab).measure();
                case "calls" -> Calls.measure();
                case "console" -> Crowd.measure(lab);
                default -> throw new IOException("the benchmarks are " + ALL);
            }
        } finally {
            new Account(lab).killAll();
            Disk.local().deleteTree(lab);
        }
    }
}
