package dev.keelson.os;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Finds the program that a command names, and puts the command in the terms of {@link ProcessBuilder}. */
final class Programs {
    private static final String SYSTEM_PATH = "/usr/bin:/bin";

    private Programs() {}

    /** One of the system's own programs, wherever the person's PATH leads. */
    static Optional<Path> system(String name) {
        return search(name, SYSTEM_PATH + ":" + System.getenv().getOrDefault("PATH", ""), Path.of("/"));
    }

    /** The command's words, led by an absolute path. A bare name is looked up on the command's own PATH. */
    static List<String> resolve(Command command) throws IOException {
        String name = command.words().getFirst();
        Path directory = command.directory().toAbsolutePath();
        boolean bare = !name.contains("/") && !name.contains(File.separator);
        String path = bare ? pathIn(command.environment()) : "";
        Path program = search(name, path, directory)
                .orElseThrow(() -> new IOException("cannot run " + name + ": it is missing or not executable"));
        List<String> words = new ArrayList<>(command.words());
        words.set(0, program.toString());
        return words;
    }

    static ProcessBuilder builder(Command command) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(resolve(command));
        // An entry that is left in place keeps its bytes, even those that are not text in this locale.
        Map<String, String> wanted = new HashMap<>(command.environment());
        builder.environment().entrySet().removeIf(ours -> !wanted.remove(ours.getKey(), ours.getValue()));
        builder.environment().putAll(wanted);
        return builder.directory(command.directory().toFile());
    }

    /** Windows spells the name in any case. */
    private static String pathIn(Map<String, String> environment) {
        return environment.getOrDefault("PATH", environment.getOrDefault("Path", SYSTEM_PATH));
    }

    private static Optional<Path> search(String name, String path, Path directory) {
        for (String entry : Family.host().entriesOf(path)) {
            for (String file : Family.host().programNames(name)) {
                Path program = directory.resolve(entry).resolve(file);
                if (Files.isRegularFile(program) && Files.isExecutable(program)) {
                    return Optional.of(program);
                }
            }
        }
        return Optional.empty();
    }
}
