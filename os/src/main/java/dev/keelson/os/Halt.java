package dev.keelson.os;

/**
 * Ends this process at once. The JVM's own halt waits 300 ms for any thread that is in native code, as the one that would
 * reap a detached child is.
 */
public final class Halt {
    private static volatile boolean reaping;

    private Halt() {}

    public static void now(int code) {
        if (reaping) {
            Library.c().call("_exit", code);
        }
        Runtime.getRuntime().halt(code);
    }

    static void expectReaper() {
        reaping = !Family.WINDOWS.isHost();
    }
}
