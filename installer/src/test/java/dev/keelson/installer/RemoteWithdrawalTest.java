package dev.keelson.installer;

import static dev.keelson.installer.Scenario.NEW;
import static dev.keelson.installer.Scenario.OLD;
import static org.assertj.core.api.Assertions.assertThat;

import dev.keelson.installer.fake.FakeProcesses;
import dev.keelson.installer.fake.Program;
import dev.keelson.installer.fake.Program.Quirk;
import dev.keelson.installer.fake.Program.Shape;
import dev.keelson.installer.model.Report;
import dev.keelson.os.Processes.Signal;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A remote request takes a machine off a withdrawn version, to what its channel offers, and to no other older one. */
class RemoteWithdrawalTest {
    private static final String BAD = "2.4.0";

    /** How the service is when the request comes, and whether it runs afterwards. */
    enum Service {
        RUNNING(false, true),
        STOPPED(false, false),
        CRASHED(false, false),
        RUNNING_IN_UNIT(true, true),
        STOPPED_IN_UNIT(true, false),
        CRASHING_IN_UNIT(true, true);

        final boolean inUnit;
        final boolean runsAfter;

        Service(boolean inUnit, boolean runsAfter) {
            this.inUnit = inUnit;
            this.runsAfter = runsAfter;
        }
    }

    @ParameterizedTest
    @EnumSource
    void itGoesBackToItsChannelsVersionAndStartsOnlyAServiceThatRanOrThatItsUnitWasRestarting(Service service)
            throws IOException {
        Computer computer = onTheBadVersion(service);
        computer.site.withdraw(BAD, "bad").point("stable", NEW);

        Report report = request(computer, NEW);

        assertThat(report.line())
                .isEqualTo("Downgraded 2.4.0 → 2.3.0. Its publisher has withdrawn 2.4.0, saying \"bad\"."
                        + (service.runsAfter ? " It is running." : ""));
        assertThat(report.exitCode()).isZero();
        assertThat(computer.installed()).contains(NEW);
        assertThat(computer.running()).isEqualTo(service.runsAfter ? List.of(NEW) : List.of());
        assertThat(computer.processes.systemd().runsTheService()).isEqualTo(service.inUnit && service.runsAfter);
        assertThat(computer.receipt("request").orElseThrow().text("entry")).isEqualTo("remote");
    }

    @ParameterizedTest
    @EnumSource
    void anyOtherOlderVersionIsHeld(Service service) throws IOException {
        Computer computer = onTheBadVersion(service);
        computer.site.withdraw(BAD, "bad").point("stable", NEW);

        assertHeld(computer, OLD, "downgrade_refused");
    }

    @Test
    void aChannelThatHasOnlyMovedBackIsNoReasonToFollowIt() throws IOException {
        Computer computer = onTheBadVersion(Service.RUNNING);
        computer.site.withdraw(OLD, "another").point("stable", NEW);

        assertHeld(computer, NEW, "downgrade_refused");
    }

    @Test
    void anOlderVersionThatIsWithdrawnTooIsHeldForThat() throws IOException {
        Computer computer = onTheBadVersion(Service.RUNNING);
        computer.site.withdraw(BAD, "bad").withdraw(NEW, "no better").point("stable", OLD);
        computer.run("check");

        assertHeld(computer, NEW, "withdrawn");
    }

    @Test
    void aPinToTheOlderVersionLetsTheRequestThrough() throws IOException {
        Computer computer = onTheBadVersion(Service.RUNNING);
        computer.run("pin", OLD);

        assertThat(request(computer, OLD).version()).isEqualTo(OLD);
    }

    @Test
    void itIsTheMachinesOwnChannelThatCounts() throws IOException {
        Computer computer = onTheBadVersion(Service.RUNNING);
        computer.site.point("beta", BAD);
        computer.run("--channel", "beta");
        computer.site.withdraw(BAD, "bad").point("stable", NEW).point("beta", OLD);

        assertHeld(new Computer(computer), NEW, "downgrade_refused");
        assertThat(request(computer, OLD).version()).isEqualTo(OLD);
    }

    @ParameterizedTest
    @EnumSource
    void aPinnedMachineIsHeld(Service service) throws IOException {
        Computer computer = onTheBadVersion(service);
        computer.run("pin");
        computer.site.withdraw(BAD, "bad").point("stable", NEW);

        assertHeld(computer, NEW, "pinned");
    }

    private static void assertHeld(Computer computer, String target, String code) throws IOException {
        List<FakeProcesses.Task> before = computer.processes.services();

        request(computer, target);

        assertThat(computer.receipt("request").orElseThrow().text("code")).isEqualTo(code);
        assertThat(computer.receipt("request").orElseThrow().number("exitCode")).isEqualTo(2);
        assertThat(computer.installed()).contains(BAD);
        assertThat(computer.processes.services()).isEqualTo(before);
    }

    private static Computer onTheBadVersion(Service service) throws IOException {
        Computer computer = service.inUnit ? Scenario.inUnit() : Scenario.managed(Shape.SERVER, true);
        computer.publish(Program.of(NEW, Shape.SERVER, Quirk.UNATTENDED))
                .publish(Program.of(BAD, Shape.SERVER, Quirk.UNATTENDED))
                .run();
        assertThat(computer.running()).containsExactly(BAD);
        switch (service) {
            case RUNNING, RUNNING_IN_UNIT -> {}
            case STOPPED, STOPPED_IN_UNIT -> computer.run("stop");
            case CRASHED ->
                computer.processes.signal(
                        computer.processes.services().getFirst().process().id(), Signal.KILL);
            case CRASHING_IN_UNIT -> computer.processes.systemd().crashService();
        }
        return computer;
    }

    /** The run that a remote request is detached into. */
    private static Report request(Computer computer, String version) throws IOException {
        computer.variables.put("NOTES_ENTRY", "remote");
        computer.variables.put("NOTES_OPERATION_ID", "request");
        computer.variables.put("NOTES_APPROVED_BY", "ops");
        computer.variables.put("NOTES_NON_INTERACTIVE", "1");
        return computer.run("upgrade", "--yes", "--version", version);
    }
}
