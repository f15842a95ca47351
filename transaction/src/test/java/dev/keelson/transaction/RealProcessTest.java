package dev.keelson.transaction;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keelson.os.Disk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class RealProcessTest {
    private final List<Process> started = new ArrayList<>();

    @TempDir
    Path directory;

    @AfterEach
    void endWhatWasStarted() {
        started.forEach(Process::destroyForcibly);
    }

    @Test
    void killingAnOwnerDuringTheHandoverReleasesTheLockAndTheNextOwnerRollsBack() throws Exception {
        Process owner = java(Owner.class.getName());
        assertThat(owner.inputReader().readLine()).isEqualTo("reading back");
        assertThat(Transaction.open(Disk.local(), directory)).isEmpty();

        assertThat(owner.destroyForcibly().waitFor()).as("death by signal 9").isEqualTo(128 + 9);

        try (Transaction transaction = Transaction.open(Disk.local(), directory).orElseThrow()) {
            assertThat(java(Owner.class.getName()).inputReader().readLine()).isEqualTo("busy");
            assertThat(transaction.settle(Machine.installed(false)))
                    .contains(new Result.RolledBack(Machine.OLD, Machine.NEW, true, Machine.INTERRUPTED));
        }
    }

    @Test
    void theManualsExampleCompilesAndPrintsWhatTheManualSays(@TempDir Path sources) throws Exception {
        String page = Files.readString(Path.of("../docs/transaction.md"));
        Path source = Files.writeString(sources.resolve("Example.java"), block(page, "java"));

        Process example = java(source.toString());

        assertThat(example.getInputStream()).hasContent(block(page, "text"));
        assertThat(example.waitFor()).isZero();
        assertThat(directory.resolve("current")).hasContent("2.0");
    }

    private static String block(String page, String language) {
        int start = page.indexOf('\n', page.indexOf("```" + language)) + 1;
        return page.substring(start, page.indexOf("```", start));
    }

    private Process java(String program) throws IOException {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        started.add(
                new ProcessBuilder(java, "-cp", System.getProperty("java.class.path"), program, directory.toString())
                        .redirectErrorStream(true)
                        .start());
        return started.getLast();
    }

    /** Keeps its records on the real disk, and waits in the readback until its input ends. */
    static final class Owner {
        public static void main(String[] arguments) throws IOException {
            try (Transaction transaction =
                    Transaction.open(Disk.local(), Path.of(arguments[0])).orElse(null)) {
                if (transaction == null) {
                    System.out.println("busy");
                    return;
                }
                Machine host = Machine.installed(true);
                host.disk.hook((effect, step) -> {
                    step.take();
                    if (effect.path().endsWith("readBack b")) {
                        System.out.println("reading back");
                        System.in.readAllBytes();
                    }
                });
                transaction.seed(Machine.OLD);
                transaction.upgrade(Machine.NEW, Machine.RUNNING, host);
            }
        }
    }
}
