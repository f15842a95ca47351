package dev.keelson.installer.voice;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keelson.installer.model.Activity;
import dev.keelson.installer.model.Outcome;
import dev.keelson.installer.model.Outcome.Aim;
import dev.keelson.installer.model.Reason;
import dev.keelson.installer.model.Remark;
import dev.keelson.installer.model.Report;
import dev.keelson.installer.model.Standing;
import dev.keelson.installer.model.Window;
import dev.keelson.json.Json;
import dev.keelson.json.MalformedException;
import dev.keelson.release.Version;
import dev.keelson.transaction.Cause;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class VoiceTest {
    private static final Voice VOICE = new Voice("notes");
    private static final Version OLD = Version.parse("2.2.1").orElseThrow();
    private static final Version NEW = Version.parse("2.3.0").orElseThrow();
    private static final Report.Subject SUBJECT = new Report.Subject("op-7f3a", "2.2.1", "2.3.0");
    private static final String HOW_IT_IS_DONE =
            "(?is).*(keelson|installer|bootstrap|java|slot|journal|receipt|quarantine|transaction|operation|exception"
                    + "|\\bid\\b|op-7f3a|null|%s|[a-z]_[a-z]).*";

    @Test
    void theLinesAreThese() {
        Cause crash = Reason.STOPPED_AT_ONCE.cause();
        Standing owing = at(NEW, false).withStep("notes login");

        assertThat(Stream.of(
                                new Outcome.Installed(owing.with(List.of(new Remark.OnPath()))),
                                new Outcome.Promoted(OLD, NEW, at(NEW, true)),
                                new Outcome.Promoted(NEW, OLD, at(OLD, false)),
                                new Outcome.UpToDate(at(NEW, false)),
                                new Outcome.Repaired(at(NEW, true)),
                                new Outcome.Uninstalled(Optional.of(NEW), Standing.NOTHING),
                                new Outcome.Observed("managed", at(NEW, true)),
                                new Outcome.Observed("fresh", Standing.NOTHING),
                                new Outcome.Failed(Aim.HAVE, Reason.DISK_FULL.cause(), at(OLD, true)),
                                new Outcome.Failed(Aim.HAVE, Reason.DISK_FULL.cause(), at(OLD, false)),
                                new Outcome.Failed(Aim.HAVE, Reason.DISK_FULL.cause(), Standing.NOTHING),
                                new Outcome.RolledBack(NEW, crash, at(OLD, true)),
                                new Outcome.Held(Reason.DECLINED.cause(), owing),
                                new Outcome.Unresolved(
                                        Reason.DAMAGED_FILE.cause("~/conf"),
                                        Optional.empty(),
                                        Standing.NOTHING.withStep("CMD")))
                        .map(VOICE::line))
                .containsExactly(
                        "Installed notes 2.3.0. New terminals will find it on PATH. Next: run notes login.",
                        "Upgraded 2.2.1 → 2.3.0. It is running.",
                        "Downgraded 2.3.0 → 2.2.1.",
                        "notes 2.3.0 is up to date.",
                        "Repaired notes by reinstalling 2.3.0. Your data was not touched. It is running.",
                        "Removed notes 2.3.0. Your data was not touched.",
                        "notes 2.3.0 is installed and running.",
                        "notes is not installed.",
                        "Could not upgrade notes: the disk is full. Nothing changed; 2.2.1 is still running.",
                        "Could not upgrade notes: the disk is full. Nothing changed; 2.2.1 is still installed.",
                        "Could not install notes: the disk is full. Nothing was installed.",
                        "notes 2.3.0 failed its check: it stopped right after starting. You are back on 2.2.1, and it is running.",
                        "Left notes as it is: you chose not to go ahead. Nothing changed. Next: run notes login.",
                        "notes needs repair: ~/conf is missing or changed. Your data was not touched. Next: run CMD.");
    }

    @Test
    void aVersionIsNotBlamedForARollbackThatTheMachineCaused() {
        assertThat(Stream.of(Reason.INTERRUPTED, Reason.DISK_FULL, Reason.IO_ERROR, Reason.STOP_FAILED))
                .allSatisfy(reason -> assertThat(
                                VOICE.line(new Outcome.RolledBack(NEW, reason.cause(), at(OLD, false))))
                        .isEqualTo(
                                "notes 2.3.0 could not take over: %s. You are back on 2.2.1.",
                                reason.cause().reason()));
    }

    @Test
    void theWalkMeetsEveryKindOfOutcomeAndRemark() {
        List<Outcome> all = everyOutcome();

        assertThat(all.stream().<Class<?>>map(Object::getClass).distinct())
                .containsExactlyInAnyOrder(Outcome.class.getPermittedSubclasses());
        assertThat(all.stream()
                        .flatMap(outcome -> outcome.now().remarks().stream())
                        .<Class<?>>map(Object::getClass)
                        .distinct())
                .containsExactlyInAnyOrderElementsOf(Stream.of(Remark.class, Remark.OnData.class)
                        .flatMap(type -> Stream.of(type.getPermittedSubclasses()))
                        .filter(Class::isRecord)
                        .toList());
    }

    @Test
    void nothingThatAPersonReadsSaysHowTheWorkIsDone() {
        List<String> said = new ArrayList<>(List.of(
                VOICE.downloading(NEW),
                VOICE.copying(),
                VOICE.waiting(),
                VOICE.closed("sh"),
                VOICE.questions().install(NEW),
                VOICE.questions().upgrade(NEW, OLD, Optional.empty(), true),
                VOICE.questions().rollback(NEW, OLD, Questions.Data.GOES_BACK),
                VOICE.questions().rollback(NEW, OLD, Questions.Data.STAYS),
                VOICE.questions().repair(NEW, false),
                VOICE.questions().uninstall(true),
                VOICE.questions().notes(NEW, "Faster."),
                VOICE.askToken("example.com"),
                VOICE.help("sh")));
        for (Outcome outcome : everyOutcome()) {
            said.add(VOICE.replay(VOICE.report(outcome, SUBJECT)).line());
            VOICE.settled(outcome).ifPresent(said::add);
        }

        assertThat(said).noneMatch(text -> text.matches(HOW_IT_IS_DONE));
    }

    /** A person must be told to install Java by that name, and a variable is theirs to set. */
    @ParameterizedTest
    @ValueSource(strings = {"install.sh", "install.ps1"})
    void norDoesAnythingThatAScriptSays(String name) throws IOException {
        String script = Files.readString(Path.of("src/main/resources/dev/keelson/installer", name))
                .replaceAll("(?m)(^| )# .*", "");
        String speaking =
                "(?:(?:give_up|fail|hold|needs_repair|Stop-Run|Write-Failure) [a-z_]+ |answer=|read_secret |printf "
                        + "|WriteLine\\(|finish .* |say .* )(?:\"([^\"\\n]* [^\"\\n]*)\"|'([^'\\n]* [^'\\n]*)')";

        List<String> said = Pattern.compile(speaking)
                .matcher(script)
                .results()
                .map(match -> match.group(match.group(1) == null ? 2 : 1))
                .filter(text -> !text.startsWith("$("))
                .map(text -> text.replaceAll("\\$\\{[^}]*}\\w*|\\$\\w+|%s|Java 22", "X"))
                .toList();

        assertThat(said)
                .hasSizeGreaterThan(10)
                .anyMatch(text -> text.startsWith("Preparing X"))
                .noneMatch(text -> text.matches(HOW_IT_IS_DONE));
    }

    @Test
    void everyOutcomeButSuccessKeepsACodeApartFromItsReason() throws MalformedException {
        for (Outcome outcome : everyOutcome()) {
            Report report = VOICE.report(outcome, SUBJECT);

            assertThat(report.line()).endsWith(".").doesNotContain("\n", "  ");
            assertThat(report.line().split("Next: ", -1).length).isLessThanOrEqualTo(2);
            if (report.exitCode() == 0) {
                assertThat(report.code()).isNull();
            } else {
                assertThat(report.code()).matches("[a-z_]+");
                assertThat(report.line()).contains(report.reason());
            }
            assertThat(Report.from(Json.parse(report.into(new Json()).bytes())).line())
                    .isEqualTo(report.line());
        }
    }

    @Test
    void theManualListsEveryCode() throws IOException {
        String manual = Files.readString(Path.of("../docs/troubleshooting.md"));

        assertThat(Arrays.stream(Reason.values())
                        .map(reason -> "`" + reason.cause("a", "b", "c").code() + "`"))
                .allMatch(manual::contains);
    }

    @Test
    void textFromElsewhereCannotBreakTheLineOrDriveTheTerminal() {
        Outcome outcome = new Outcome.Failed(Aim.HAVE, Reason.NOT_A_VERSION.cause("1\n\u001b[2J%s"), Standing.NOTHING);

        assertThat(VOICE.line(outcome)).startsWith("Could not install notes: 1??[2J%s is not a version.");
    }

    private static List<Outcome> everyOutcome() {
        List<Remark> remarks = List.of(
                new Remark.OnPath(),
                new Remark.PathStep("export PATH=/b"),
                new Remark.NotOnPath("~/bin"),
                new Remark.Shadowed("notes", "/usr/bin/notes"),
                new Remark.MovedAside("a", "b", "mv b a"),
                new Remark.Kept("~/kept"),
                new Remark.Offered("a.new", 1),
                new Remark.Offered("a.new", 2),
                new Remark.StillPreserved("~/preserved"),
                new Remark.EarlierCopy(7, "~/bin/notes", "kill 7"),
                new Remark.Crashing("notes.service", ""),
                new Remark.PutBack("~/bin/notes"),
                new Remark.Followed("/old"),
                new Remark.Pinned(OLD),
                new Remark.Withdrawn(OLD, "it loses notes"),
                new Remark.Available(NEW),
                new Remark.Obstacle("it is too old"),
                new Remark.NotResumed("notes undrain"),
                new Remark.Autostarts(true),
                new Remark.NeedsLogin(Optional.of("loginctl")),
                new Remark.NoAutostart("it cannot", "start"),
                new Remark.NotBack(true),
                new Remark.OnlyWithin(Window.parse("02:00-05:00").orElseThrow()),
                new Remark.Edited("notes.service"),
                new Remark.UpdatesItself(Window.parse("02:00-05:00"), Optional.of("auto off")),
                new Remark.NoTimer("it cannot", "auto run", Optional.empty()),
                new Remark.LastLook("2026-01-01 02:00", Optional.of("it is busy")),
                new Remark.Enrolled("https://example.com", false),
                new Remark.AgentUnmanaged("it cannot", "status"),
                new Remark.ConsoleNotTold(),
                new Remark.RemovedFrom("https://example.com"),
                new Remark.UpdaterTaken("~/bin/notes-update"),
                new Remark.DataPutBack(NEW, Optional.of("~/kept")),
                new Remark.DataRewound(NEW, "~/kept"),
                new Remark.DataCarried(NEW),
                new Remark.DataUnsettled("~/copy"),
                new Remark.DataAbandoned("~/copy"),
                new Remark.Replaced("a link", "~/bin/notes", "sh"),
                new Remark.FromMirror("file:///usb", "sh"));
        List<Outcome> all = new ArrayList<>();
        for (Standing now :
                List.of(at(OLD, true), at(OLD, false).withStep("notes login").with(remarks))) {
            all.addAll(List.of(
                    new Outcome.Installed(now),
                    new Outcome.Promoted(OLD, NEW, now),
                    new Outcome.UpToDate(now),
                    new Outcome.Repaired(now),
                    new Outcome.Uninstalled(now.version(), Standing.NOTHING),
                    new Outcome.Absent(Standing.NOTHING),
                    new Outcome.Changed(Optional.of(NEW), now),
                    new Outcome.Changed(Optional.empty(), now),
                    new Outcome.Adjusted(Aim.RESTART, now),
                    new Outcome.Observed("managed", now),
                    new Outcome.Checked("managed", NEW, now),
                    new Outcome.Checked("managed", OLD, now),
                    new Outcome.Accepted(NEW, Standing.NOTHING),
                    new Outcome.Superseded(Standing.NOTHING)));
            for (Reason reason : Reason.values()) {
                Cause cause = reason.cause("this", "that", "it");
                for (Aim aim : Aim.values()) {
                    all.add(Outcome.of(aim, reason.failure("this", "that", "it"), now));
                    all.add(Outcome.of(aim, reason.failure("this", "that", "it"), Standing.NOTHING));
                }
                all.add(new Outcome.RolledBack(NEW, cause, now));
                all.add(new Outcome.Unresolved(Reason.UNSETTLED.cause(), Optional.of(cause), now));
            }
        }
        return all;
    }

    private static Standing at(Version version, boolean running) {
        return new Standing(Optional.of(version), Activity.of(running), Optional.empty(), List.of());
    }
}
