package dev.keelson.e2e.crash;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A rename, sync or spawn of the installer's, placed so that it can be found in another run. strace counts by thread, and
 * which thread syncs a file is a race. So a call is counted from the last rename, among those on the same file.
 *
 * @param renames how many renames come before it
 * @param file what is synced or renamed, with {@link #RELEASE} for the random name; empty for a spawn
 */
record Call(int renames, Kind kind, String file, int nth) {
    static final String RELEASE = "RELEASE";

    /** All that could be one of the three. A call that {@link #in} does not know fails the test. */
    static final String TRACED = "/^(rename.*|f?sync|fdatasync|syncfs|sync_file_range|pipe2?|v?fork|clone3?)$";

    private static final Pattern LINE = Pattern.compile("\\d+ +(\\w+)\\((.*)");
    private static final Pattern FILE = Pattern.compile("[<\"](/[^>\"]*)");

    enum Kind {
        RENAME("/^rename"),
        SYNC("fsync"),
        /** The system call also makes threads, in a number that varies. So it is met at the last pipe made for the child. */
        SPAWN("/^pipe");

        final String systemCalls;

        Kind(String systemCalls) {
            this.systemCalls = systemCalls;
        }
    }

    /** Reads the output of {@code strace -f -y}. */
    static List<Call> in(List<String> trace) {
        List<Call> calls = new ArrayList<>();
        List<String> synced = new ArrayList<>();
        int renames = 0;
        int pipes = 0;
        for (String line : trace) {
            Matcher call = LINE.matcher(line);
            if (!call.matches() || line.contains("CLONE_THREAD")) {
                continue;
            }
            Matcher path = FILE.matcher(call.group(2));
            String file = path.find() ? path.group(1).replaceAll(Tick.NEW + "-\\w+", RELEASE) : "";
            switch (call.group(1)) {
                case "rename", "renameat", "renameat2" -> {
                    calls.add(new Call(renames++, Kind.RENAME, file, 1));
                    synced.clear();
                    pipes = 0;
                }
                case "fsync" -> {
                    synced.add(file);
                    calls.add(new Call(renames, Kind.SYNC, file, (int)
                            synced.stream().filter(file::equals).count()));
                }
                case "pipe", "pipe2" -> pipes++;
                case "clone", "clone3", "fork", "vfork" -> calls.add(new Call(renames, Kind.SPAWN, "", pipes));
                default -> throw new AssertionError("No kill is aimed at " + line);
            }
        }
        return calls;
    }

    @Override
    public String toString() {
        return "%s %s (%d since rename %d)".formatted(kind, file.replaceFirst(".*/\\.local", "~/.local"), nth, renames);
    }
}
