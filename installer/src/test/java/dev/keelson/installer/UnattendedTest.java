package dev.keelson.installer;

import static dev.keelson.installer.Scenario.NEW;
import static dev.keelson.installer.Scenario.OLD;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.keelson.installer.fake.FakeFleet;
import dev.keelson.installer.fake.FakeSystemd;
import dev.keelson.installer.fake.FakeTerminal;
import dev.keelson.installer.fake.Program;
import dev.keelson.installer.fake.Program.Quirk;
import dev.keelson.installer.fake.Program.Shape;
import dev.keelson.installer.model.Report;
import dev.keelson.os.Disk;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a release turns on, and the commands that change it. */
class UnattendedTest {
    private static final Path UPDATER = Computer.COMMAND.resolveSibling("notes-update");

    @Test
    void theQuestionAndTheLineSayWhatIsTurnedOnAndWithNoManagerTheInstallStillSucceeds() throws IOException {
        Computer computer = new Computer().publish(Program.of(OLD, Shape.SERVER, Quirk.UNATTENDED));
        computer.variables.put("PATH", Disk.parentOf(UPDATER) + ":/bin");
        FakeTerminal person = computer.attend("y");

        Report report = computer.run();

        assertThat(person.asked).containsExactly("Install notes 2.2.1, with autostart and automatic updates? [Y/n] ");
        assertThat(report.line())
                .startsWith(
                        "Installed notes 2.2.1. It will not start by itself, because this machine has no service manager that it can use; to start it, run notes-update start. Its automatic updates have no timer");
        assertThat(computer.run("autostart", "on").code()).isEqualTo("no_manager");
        assertThat(computer.run("status").facts())
                .containsEntry("autostart", false)
                .containsEntry("auto", true);
    }

    @Test
    void anUpgradeTurnsNothingOnAndTheUpdaterFollowsTheRelease() throws IOException {
        Computer computer = Scenario.managed(Shape.SERVER, false)
                .withSystemd()
                .publish(Program.of(NEW, Shape.SERVER, Quirk.UNATTENDED));

        assertThat(computer.run().line()).isEqualTo("Upgraded 2.2.1 → 2.3.0.");
        assertThat(computer.processes.systemd().files()).isEmpty();
        assertThat(computer.disk.exists(UPDATER)).isTrue();
        computer.run("rollback");
        assertThat(computer.disk.exists(UPDATER)).isFalse();
    }

    @Test
    void aFileOfThePersonsInTheUpdatersPlaceStays() throws IOException {
        Computer computer = new Computer().publish(Program.of(OLD, Shape.TOOL, Quirk.UNATTENDED));
        computer.write(UPDATER, "mine", 0755);

        assertThat(computer.run().line())
                .contains("Another file is at ~/.local/bin/notes-update, and is left as it is.");
        computer.run("uninstall");
        assertThat(computer.read(UPDATER)).contains("mine");
    }

    @Test
    void aServiceIsStartedInItsUnitOnlyOnceItIsSetUp() throws IOException {
        Computer unattended = new Computer()
                .withSystemd()
                .publish(Program.of(OLD, Shape.SERVER, Quirk.UNATTENDED, Quirk.NEEDS_LOGIN));
        Computer attended = new Computer(unattended);
        attended.attend("y", "y");

        assertThat(unattended.run().running()).isFalse();
        assertThat(unattended.running()).isEmpty();
        assertThat(attended.run().line()).endsWith("It is running.");
        assertThat(attended.processes.systemd().runsTheService()).isTrue();
    }

    @ParameterizedTest
    @EnumSource(names = {"CRASHES", "NEVER_READY", "DIES_SOON"})
    void aServiceThatFailsItsReadbackIsNeverSaidToRunAndIsNotLeftBehind(Quirk flaw) throws IOException {
        Computer computer = new Computer().withSystemd().publish(Program.of(OLD, Shape.SERVER, Quirk.UNATTENDED, flaw));

        assertThat(computer.run().line())
                .contains("Installed notes 2.2.1.", "It will not start by itself, because it ")
                .doesNotContain("running");
        assertThat(computer.run("start").line())
                .startsWith("Could not start notes: it ")
                .endsWith("Nothing changed; 2.2.1 is still installed.");
        assertThat(computer.run("autostart", "on").code()).isEqualTo("readback_failed");
        assertThat(computer.running()).isEmpty();
        assertThat(computer.processes.systemd().files())
                .noneMatch(name -> name.endsWith(".service") && !name.contains("update"));
    }

    @Test
    void aRestartThatLeavesItStoppedSaysSoAndAStartHasItsArgumentsStill() throws IOException {
        Computer computer = Scenario.managed(Shape.SERVER, false);
        computer.startService("--mine");
        computer.processes.blockServicesFor(Duration.ofMinutes(1));

        assertThat(computer.run("restart").line())
                .isEqualTo("Could not restart notes: it stopped right after starting. It is not running now.");

        computer.clock.sleep(Duration.ofMinutes(1));
        computer.publish(Program.of(NEW, Shape.SERVER)).run();
        assertThat(computer.run("start").line()).isEqualTo("notes 2.3.0 is running.");
        assertThat(computer.processes.services())
                .singleElement()
                .matches(task -> task.command().words().contains("--mine"));
    }

    @Test
    void aPasswordOnTheHealthAddressIsTheOwnersRightAndANewReleasesFault() throws IOException {
        Computer open = Scenario.managed(Shape.SERVER, true).publish(Program.of(NEW, Shape.SERVER, Quirk.LOCKS_OUT));
        assertThat(open.run().outcome()).isEqualTo(Report.Kind.ROLLED_BACK);

        Computer guarded = Scenario.managed(Shape.SERVER, false).publish(Program.of(NEW, Shape.SERVER));
        guarded.startService("--password");
        assertThat(guarded.run("restart").line()).isEqualTo("Restarted notes 2.2.1. It is running.");
        assertThat(guarded.run().line()).isEqualTo("Upgraded 2.2.1 → 2.3.0. It is running.");
    }

    @Test
    void aRestartThatCannotBeProvedLeavesTheNewProcess() throws IOException {
        Computer computer = Scenario.managed(Shape.SERVER, true, Quirk.NEVER_READY);

        assertThat(computer.run("restart").line())
                .isEqualTo(
                        "Could not restart notes: it was not ready within 3 seconds. Its new process is left running.");
        assertThat(computer.running()).containsExactly(OLD);
    }

    @Test
    void afterACrashItStartsWithTheArgumentsThatItsLastUpgradeSaw() throws IOException {
        Computer computer =
                Scenario.managed(Shape.SERVER, false).publish(Program.of(NEW, Shape.SERVER, Quirk.UNATTENDED));
        computer.startService("--read-only");
        computer.startService("--other");
        computer.run("auto", "run");
        computer.cutPower(0);

        computer.run("start");

        assertThat(computer.processes.services())
                .map(task -> task.command().words().getLast())
                .containsExactly("--read-only", "--other");
    }

    @ParameterizedTest
    @ValueSource(strings = {"start", "stop", "restart", "logs", "autostart on"})
    void aProductWithNoServiceHasNoneToControl(String words) throws IOException {
        assertThat(Scenario.managed(Shape.TOOL, false).run(words.split(" ", -1)).code())
                .isEqualTo("no_service");
    }

    @Test
    void aStateDirectoryThatHasMovedTakesItsUnitsAndItsUpdaterAlong() throws IOException {
        Computer computer = Scenario.inUnit();
        computer.run("stop");

        computer.runInHomeNamed("moved");
        assertThat(computer.read(UPDATER).orElseThrow()).contains("/home/moved/");
        assertThat(computer.read(FakeSystemd.UNITS.resolve("notes-update.service"))
                        .orElseThrow())
                .contains("/home/moved/")
                .doesNotContain("/home/me/");

        assertThat(computer.run("start").running()).isTrue();
        computer.run("uninstall");
        assertThat(computer.processes.systemd().files()).isEmpty();
    }

    @Test
    void aMachineJoinsOnlyWithATokenWhichIsAskedForAndNeverStored() throws IOException {
        Computer computer = Scenario.inUnit();
        String[] join = {"join", FakeFleet.ADDRESS, "--name", "mine"};
        assertThat(computer.run(join).line())
                .startsWith(
                        "Could not join the console with notes: console.example needs a valid enrolment token in NOTES_ENROLMENT_TOKEN.");
        assertThat(Scenario.invited(new Computer(computer))
                        .run("join", "https://other.example", "--name", "mine")
                        .code())
                .isEqualTo("console_unreachable");

        computer.attend(" " + FakeFleet.ENROLMENT_TOKEN + "\n");
        computer.run(join);
        Scenario.invited(computer).run(join);

        assertThat(computer.fleet.members.values())
                .as("it has left the first place")
                .singleElement()
                .hasToString(
                        "{\"version\":\"2.2.1\",\"platform\":\"linux-x64\",\"running\":true,\"pinned\":false,\"channel\":\"stable\",\"name\":\"mine\"}");
        assertThat(computer.run("status").facts()).containsEntry("console", FakeFleet.ADDRESS);
        for (String file : List.of("console.json", "units/notes-agent.env")) {
            assertThat(computer.read(Computer.STATE.resolve(file)).orElseThrow())
                    .doesNotContain(FakeFleet.ENROLMENT_TOKEN);
        }
        computer.online = false;
        assertThat(computer.run("leave").line())
                .isEqualTo(
                        "notes takes upgrades from no console. The console could not be told, and may still list this machine.");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            auto                           | auto needs on or off or run
            autostart yes                  | autostart needs on or off
            auto on --window 2-5           | 2-5 is not a window such as 02:00-05:00
            auto on --window 02:00-02:00   | 02:00-02:00 is not a window such as 02:00-05:00
            auto run --version 1.0.0       | auto run takes no --version
            upgrade --window 02:00-05:00   | install takes no --window
            join                           | join needs the console's address, as https://HOST or as plain http on loopback
            join http://console.example    | join needs the console's address, as https://HOST or as plain http on loopback
            start now                      | now is not a command or an option (--help lists them)
            """)
    void wordsThatMakeNoSenseAreRefusedByName(String words, String reason) {
        assertThatThrownBy(() -> new Computer().run(words.split(" ", -1))).hasMessage(reason);
    }
}
