package dev.keelson.e2e.crash;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.keelson.e2e.harness.Publisher;
import dev.keelson.e2e.harness.Sandbox;
import java.io.IOException;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** kill -9 during the upgrade of a running service. */
@Tag("rig")
@ExtendWith(TickSite.class)
class KillRigTest {
    @AutoClose
    private final Sandbox sandbox = new Sandbox();

    private Tick tick;

    @BeforeEach
    void runOldVersion(Publisher publisher) throws IOException {
        tick = new Tick(sandbox, publisher);
        tick.runOldVersion();
    }

    @TestFactory
    Stream<DynamicTest> aKillAtAnyRenameSyncOrSpawnLeavesAWholeVersionAndTheNextRunConverges() throws IOException {
        Tracer tracer = new Tracer(sandbox, tick);
        return tracer.calls().stream()
                .map(call -> dynamicTest(call.toString(), () -> {
                    tracer.killAt(call).signal("KILL").result();
                    tick.wholeVersion();
                    tick.assertConverged(tick.machine().install(), true);
                }));
    }

    @TestFactory
    Stream<DynamicTest> aScriptThatOutlivesItsInstallerFinishesTheSameOperation() throws IOException {
        Tracer tracer = new Tracer(sandbox, tick);
        return tracer.calls().stream()
                .filter(call -> call.kind() == Call.Kind.RENAME)
                .map(call -> dynamicTest(call.toString(), () -> {
                    int receipts = tracer.receiptsAtTheStart();
                    tick.assertConverged(tracer.retry(tracer.killAt(call)).says(0, Tick.UPGRADED), true);
                    assertThat(tick.receipts()).hasSize(receipts + 1);
                }));
    }

    @ParameterizedTest
    @ValueSource(strings = {"stop", "start"})
    void aCommandThatOutlivesTheInstallerCannotActInTheMiddleOfTheRetry(String command) throws IOException {
        tick.outliveTheInstallerIn(command);

        tick.assertConverged(tick.machine().install().says(0, Tick.UPGRADED), true);
    }
}
