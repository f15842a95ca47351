package dev.keelson.e2e;

import static dev.keelson.e2e.harness.Sandbox.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.keelson.beacon.Flaw;
import dev.keelson.e2e.harness.Beacon;
import dev.keelson.e2e.harness.Beacon.Shape;
import dev.keelson.e2e.harness.Job;
import dev.keelson.e2e.harness.Machine;
import dev.keelson.e2e.harness.Result;
import dev.keelson.e2e.harness.Sandbox;
import dev.keelson.json.Json;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Execution(ExecutionMode.CONCURRENT)
class ServiceTest {
    @AutoClose
    private final Sandbox sandbox = new Sandbox();

    @ParameterizedTest
    @EnumSource
    void aRunningServiceIsUpgradedAndAReleaseThatCrashesIsRolledBack(Shape shape) throws IOException {
        Beacon beacon = new Beacon(sandbox, shape);
        Machine machine = beacon.machine();
        beacon.running("1.0.0", Flaw.NONE);

        beacon.release("1.1.0", Flaw.NONE);
        machine.install().says(0, "Upgraded 1.0.0 → 1.1.0. It is running.");
        assertThat(beacon.servedVersion()).isEqualTo("1.1.0");

        beacon.release("1.2.0", Flaw.CRASHES);
        assertThat(machine.install().exits(1).line())
                .startsWith("beacon 1.2.0 failed its check: ")
                .endsWith("You are back on 1.1.0, and it is running.");
        assertThat(beacon.servedVersion()).isEqualTo("1.1.0");
        assertThat(beacon.starts()).containsExactly("1.0.0", "1.1.0", "1.2.0", "1.1.0");
        machine.product("--version").says(0, "beacon 1.1.0");
    }

    @Test
    void aReleaseThatDiesWhileItIsWatchedIsRolledBack() throws IOException {
        Beacon beacon = new Beacon(sandbox, Shape.RUN_AND_HEALTH, "watch = '1s'");
        beacon.running("1.0.0", Flaw.NONE);
        beacon.release("1.1.0", Flaw.CRASHES_ONCE_READY);

        Json receipt = beacon.machine().install("--json").exits(1).json();

        assertThat(receipt.text("outcome")).isEqualTo("rolled-back");
        assertThat(receipt.text("code")).isEqualTo("readback_failed");
        assertThat(beacon.servedVersion()).isEqualTo("1.0.0");
    }

    @Test
    void aServiceThatWillNotStopIsKilledAndComesBackInThePersonsEnvironment() throws IOException {
        Beacon beacon = new Beacon(sandbox, Shape.RUN_AND_HEALTH, "stop_timeout = '1s'");
        beacon.running("1.0.0", Flaw.WILL_NOT_STOP);
        List<String> before = beacon.environment();
        beacon.release("1.1.0", Flaw.NONE);
        beacon.machine().shell().export("ONLY_FOR_THE_UPGRADE", "1");

        beacon.machine().install().says(0, "Upgraded 1.0.0 → 1.1.0. It is running.");

        assertThat(beacon.environment()).containsExactlyInAnyOrderElementsOf(before);
    }

    @ParameterizedTest
    @EnumSource
    void afterAKillDuringTheHandoverTheKeptBootstrapRestoresTheServiceOffline(Shape shape) throws IOException {
        Beacon beacon = new Beacon(sandbox, shape);
        upgradeHeldInItsHandover(beacon).signal("KILL").result();
        beacon.machine().publisher().goOffline();

        Result status = beacon.machine().bootstrap("status").says(0, "beacon 1.0.0 is installed and running.");

        assertThat(status.errors()).isEqualTo("The last upgrade was cut short, so beacon is back on 1.0.0.\n");
        assertThat(beacon.servedVersion()).isEqualTo("1.0.0");
        assertThat(beacon.machine().shell().processes()).hasSize(1);
    }

    @Test
    void ctrlCDuringTheHandoverSettlesBeforeTheScriptExitsAndIsNotRetried() throws IOException {
        Beacon beacon = new Beacon(sandbox, Shape.RUN_AND_HEALTH, "ready_timeout = '5s'");

        Result result = upgradeHeldInItsHandover(beacon).signal("INT").result();

        assertThat(result.line()).endsWith("You are back on 1.0.0, and it is running.");
        assertThat(beacon.starts()).containsExactly("1.0.0", "1.1.0", "1.0.0");
    }

    private static Job upgradeHeldInItsHandover(Beacon beacon) throws IOException {
        beacon.running("1.0.0", Flaw.NONE);
        beacon.release("1.1.0", Flaw.NEVER_READY);
        Job upgrade = beacon.machine().startInstall();
        eventually("the new service starts", () -> beacon.starts().contains("1.1.0") || !upgrade.isRunning());
        assertThat(upgrade.outputSoFar()).isEmpty();
        return upgrade;
    }
}
