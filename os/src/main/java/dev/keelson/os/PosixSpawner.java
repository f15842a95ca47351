package dev.keelson.os;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.OptionalInt;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Spawns through posix_spawn, for macOS and for a Linux with no setsid program, where it needs glibc 2.34. */
final class PosixSpawner implements Spawner {
    private static final boolean MAC = Family.MAC.isHost();
    private static final int SETSIGMASK = 0x08;
    private static final int SETSID = MAC ? 0x400 : 0x80;
    private static final int CLOEXEC_DEFAULT = MAC ? 0x4000 : 0;
    private static final int APPEND = 1 | (MAC ? 0x8 : 0x400);
    private static final int EINTR = 4;

    /** Larger than any of the opaque structures. */
    private static final int OPAQUE = 1024;

    private final Library c = Library.c();

    @Override
    public Child start(Command command, Path output, Path errors) throws IOException {
        List<String> words = Programs.resolve(command);
        List<String> variables = command.environment().entrySet().stream()
                .map(variable -> variable.getKey() + "=" + variable.getValue())
                .toList();
        try (Arena arena = Arena.ofConfined()) {
            long actions = arena.allocate(OPAQUE, 16).address();
            long attributes = arena.allocate(OPAQUE, 16).address();
            require("posix_spawn_file_actions_init", actions);
            require("posix_spawnattr_init", attributes);
            try {
                require("posix_spawnattr_setflags", attributes, SETSID | SETSIGMASK | CLOEXEC_DEFAULT);
                require(
                        "posix_spawnattr_setsigmask",
                        attributes,
                        arena.allocate(OPAQUE, 16).address());
                require("posix_spawn_file_actions_addopen", actions, 0, text(arena, "/dev/null"), 0, 0);
                require("posix_spawn_file_actions_addopen", actions, 1, text(arena, output), APPEND, 0);
                require("posix_spawn_file_actions_addopen", actions, 2, text(arena, errors), APPEND, 0);
                require("posix_spawn_file_actions_addchdir_np", actions, text(arena, command.directory()));
                if (!MAC) {
                    require("posix_spawn_file_actions_addclosefrom_np", actions, 3);
                }
                MemorySegment pid = arena.allocate(JAVA_INT);
                long program = text(arena, words.getFirst());
                require(
                        "posix_spawn",
                        pid.address(),
                        program,
                        actions,
                        attributes,
                        texts(arena, words),
                        texts(arena, variables));
                return reaped(pid.get(JAVA_INT, 0));
            } finally {
                c.call("posix_spawn_file_actions_destroy", actions);
                c.call("posix_spawnattr_destroy", attributes);
            }
        } catch (IOException | UnsatisfiedLinkError e) {
            throw new IOException("cannot run " + words.getFirst() + ": " + e.getMessage(), e);
        }
    }

    private Child reaped(int pid) {
        return new Started(
                pid,
                CompletableFuture.supplyAsync(
                        () -> exitCode(pid), Thread.ofPlatform().daemon()::start));
    }

    private int exitCode(int pid) {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment status = arena.allocate(JAVA_INT);
            Library.Return waited;
            do {
                waited = c.call("waitpid", pid, status.address(), 0);
            } while (waited.code() < 0 && waited.error() == EINTR);
            int signal = status.get(JAVA_INT, 0) & 0x7f;
            return signal == 0 ? (status.get(JAVA_INT, 0) >> 8) & 0xff : 128 + signal;
        }
    }

    private void require(String function, long... arguments) throws IOException {
        int error = c.call(function, arguments).code();
        if (error != 0) {
            throw new IOException(function + " failed with error " + error);
        }
    }

    private static long text(Arena arena, Object text) {
        return arena.allocateFrom(text.toString()).address();
    }

    private static long texts(Arena arena, List<String> texts) {
        MemorySegment array = arena.allocate(ADDRESS, texts.size() + 1L);
        for (int i = 0; i < texts.size(); i++) {
            array.setAtIndex(ADDRESS, i, arena.allocateFrom(texts.get(i)));
        }
        return array.address();
    }

    private record Started(long pid, CompletableFuture<Integer> exit) implements Child {
        @Override
        public OptionalInt await(Duration limit) {
            return exit.thenApply(OptionalInt::of)
                    .completeOnTimeout(OptionalInt.empty(), limit.toNanos(), TimeUnit.NANOSECONDS)
                    .join();
        }
    }
}
