package dev.keelson.os;

import java.io.File;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.OptionalInt;
import java.util.concurrent.TimeUnit;

/** Spawns through the setsid program. Our child leads no process group, so setsid does not fork and the pid holds. */
final class SetsidSpawner implements Spawner {
    private static final Duration GLANCE = Duration.ofNanos(200_000);

    private final String setsid;
    private final ProcessTable table;

    SetsidSpawner(Path setsid, ProcessTable table) {
        this.setsid = setsid.toString();
        this.table = table;
    }

    @Override
    public Child start(Command command, Path output, Path errors) throws IOException {
        ProcessBuilder builder = Programs.builder(command)
                .redirectInput(new File("/dev/null"))
                .redirectOutput(Redirect.appendTo(output.toFile()))
                .redirectError(Redirect.appendTo(errors.toFile()));
        builder.command().addFirst(setsid);
        Child child = new Started(builder.start());
        long start = System.nanoTime();
        while (isStillSetsid(child.pid()) && child.await(GLANCE).isEmpty()) {
            if (System.nanoTime() - start > TimeUnit.SECONDS.toNanos(1)) {
                break; // A program may blank its own command line.
            }
        }
        return child;
    }

    private boolean isStillSetsid(long pid) throws IOException {
        List<String> words = table.commandLine(pid).orElse(List.of());
        return words.isEmpty() || words.getFirst().equals(setsid);
    }

    private record Started(Process process) implements Child {
        @Override
        public long pid() {
            return process.pid();
        }

        @Override
        public OptionalInt await(Duration limit) throws IOException {
            try {
                boolean exited = process.waitFor(limit.toNanos(), TimeUnit.NANOSECONDS);
                return exited ? OptionalInt.of(process.exitValue()) : OptionalInt.empty();
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new InterruptedIOException("interrupted while waiting for process " + pid());
            }
        }
    }
}
