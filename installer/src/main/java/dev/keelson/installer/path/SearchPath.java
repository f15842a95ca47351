package dev.keelson.installer.path;

import dev.keelson.installer.request.Environment;
import dev.keelson.os.Disk;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** PATH, as the person's shell has it now. */
public final class SearchPath {
    private final Disk disk;
    private final List<Path> directories;

    public SearchPath(Disk disk, Environment environment) {
        this.disk = disk;
        this.directories = environment.searchPath();
    }

    /** Every program of this name, in the order that the shell would try them. */
    public List<Path> all(String name) {
        List<Path> programs = new ArrayList<>();
        for (Path directory : directories) {
            if (isProgram(directory.resolve(name))) {
                programs.add(directory.resolve(name));
            }
        }
        return programs;
    }

    /** The program that this word runs. A word with a slash is a path already. */
    public Optional<Path> first(String word) {
        return word.contains("/")
                ? Optional.of(Path.of(word)).filter(this::isProgram)
                : all(word).stream().findFirst();
    }

    public boolean includes(Path directory) {
        return directories.stream().anyMatch(entry -> isSame(entry, directory));
    }

    /** Whether two paths lead to one place. */
    public boolean isSame(Path one, Path other) {
        return one.equals(other) || real(one).equals(real(other));
    }

    /** A path that cannot be followed stays as it is. */
    Path real(Path path) {
        try {
            return disk.realPath(path);
        } catch (IOException e) {
            return path;
        }
    }

    /** Like a shell, this passes over what it may not look at. */
    boolean isProgram(Path file) {
        try {
            return disk.exists(file)
                    && disk.stat(disk.realPath(file))
                            .filter(stat -> stat.kind() == Disk.Kind.FILE && (stat.mode() & 0111) != 0)
                            .isPresent();
        } catch (IOException e) {
            return false;
        }
    }
}
