package dev.keelson.os;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The kinds of operating system that differ in what a program may do. */
public enum Family {
    LINUX,
    MAC,
    WINDOWS;

    public static Family host() {
        String name = System.getProperty("os.name", "");
        return name.startsWith("Windows") ? WINDOWS : name.startsWith("Mac") ? MAC : LINUX;
    }

    public boolean isHost() {
        return this == host();
    }

    /** The files that a shell would try for a command, in order. */
    public List<String> programNames(String command) {
        return this == WINDOWS && !command.matches("(?i).*\\.(exe|cmd|bat)")
                ? List.of(command + ".exe", command + ".bat", command + ".cmd")
                : List.of(command);
    }

    /** The entries of a PATH. On Windows they may be in quotes, and those that can name no folder are left out. */
    public List<String> entriesOf(String path) {
        return this != WINDOWS
                ? List.of(path.split(":", -1))
                : Stream.of(path.replace("\"", "").split(";", -1))
                        .map(String::strip)
                        .filter(Family::isPath)
                        .toList();
    }

    private static boolean isPath(String text) {
        try {
            var _ = Path.of(text);
            return true;
        } catch (InvalidPathException e) {
            return false;
        }
    }
}
