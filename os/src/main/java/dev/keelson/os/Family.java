package dev.keelson.os;

import java.util.List;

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

    /** An entry of PATH, which Windows lets people put in quotes. */
    public String unquoted(String entry) {
        return this == WINDOWS ? entry.replaceAll("[\"<>|?*]", "") : entry;
    }
}
