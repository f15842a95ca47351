package dev.keelson.os;

import static java.lang.foreign.ValueLayout.JAVA_CHAR;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Optional;

/** The console that standard input comes from. It is written to directly, wherever standard output has been pointed. */
final class WindowsConsole implements Terminal {
    private static final int STANDARD_INPUT = -10;
    private static final int ECHO = 4;
    private static final int READ_AND_WRITE = 0xc0000000;
    private static final int SHARE_BOTH = 3;
    private static final int OPEN_EXISTING = 3;
    private static final int LINE_LIMIT = 8192;

    private final Library kernel;
    private final long input;
    private final int mode;

    private WindowsConsole(Library kernel, long input, int mode) {
        this.kernel = kernel;
        this.input = input;
        this.mode = mode;
    }

    /** A background process may have a console too, but one with no window, at which nobody can type. */
    static Optional<Terminal> find() {
        Library kernel = Library.windows("kernel32");
        long input = kernel.call("GetStdHandle", STANDARD_INPUT).value();
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment mode = arena.allocate(JAVA_INT);
            boolean attended =
                    kernel.call("GetConsoleMode", input, mode.address()).code() != 0
                            && kernel.call("GetConsoleWindow").value() != 0;
            return attended ? Optional.of(new WindowsConsole(kernel, input, mode.get(JAVA_INT, 0))) : Optional.empty();
        }
    }

    @Override
    public Optional<String> ask(String question) throws IOException {
        show(question);
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment line = arena.allocate(JAVA_CHAR, LINE_LIMIT);
            MemorySegment count = arena.allocate(JAVA_INT);
            kernel.call("ReadConsoleW", input, line.address(), LINE_LIMIT, count.address(), 0);
            String typed = new String(line.toArray(JAVA_CHAR), 0, count.get(JAVA_INT, 0));
            return typed.endsWith("\n") ? Optional.of(typed.stripTrailing()) : Optional.empty();
        }
    }

    @Override
    public Optional<String> askSecret(String question) throws IOException {
        Library.Return hidden = kernel.call("SetConsoleMode", input, mode & ~ECHO);
        if (hidden.code() == 0) {
            throw hidden.failure();
        }
        try {
            return ask(question);
        } finally {
            kernel.call("SetConsoleMode", input, mode);
            show("\r\n");
        }
    }

    @Override
    public int run(Command command) throws IOException {
        return Programs.builder(command).inheritIO().start().onExit().join().exitValue();
    }

    private void show(String text) throws IOException {
        try (Arena arena = Arena.ofConfined()) {
            Library.Return screen = kernel.call(
                    "CreateFileW", Library.wide(arena, "CONOUT$"), READ_AND_WRITE, SHARE_BOTH, 0, OPEN_EXISTING, 0, 0);
            if (screen.value() == -1) {
                throw screen.failure();
            }
            long written = arena.allocate(JAVA_INT).address();
            kernel.call("WriteConsoleW", screen.value(), Library.wide(arena, text), text.length(), written, 0);
            kernel.call("CloseHandle", screen.value());
        }
    }
}
