package dev.keelson.installer.voice;

import dev.keelson.installer.model.Outcome;
import dev.keelson.installer.model.Outcome.Absent;
import dev.keelson.installer.model.Outcome.Accepted;
import dev.keelson.installer.model.Outcome.Adjusted;
import dev.keelson.installer.model.Outcome.Changed;
import dev.keelson.installer.model.Outcome.Checked;
import dev.keelson.installer.model.Outcome.Failed;
import dev.keelson.installer.model.Outcome.Held;
import dev.keelson.installer.model.Outcome.Installed;
import dev.keelson.installer.model.Outcome.Observed;
import dev.keelson.installer.model.Outcome.Promoted;
import dev.keelson.installer.model.Outcome.Repaired;
import dev.keelson.installer.model.Outcome.RolledBack;
import dev.keelson.installer.model.Outcome.Superseded;
import dev.keelson.installer.model.Outcome.Uninstalled;
import dev.keelson.installer.model.Outcome.Unresolved;
import dev.keelson.installer.model.Outcome.UpToDate;
import dev.keelson.installer.model.Reason;
import dev.keelson.installer.model.Remark;
import dev.keelson.installer.model.Report;
import dev.keelson.installer.model.Standing;
import dev.keelson.installer.model.Text;
import dev.keelson.release.Version;
import dev.keelson.transaction.Cause;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * The installer's sentences, into which each {@link Reason} puts its own clause. They are all about the product, and none is
 * about how the work is done.
 */
public record Voice(String name) {
    private static final String RUNNING = " It is running.";
    private static final String DATA_KEPT = " Your data was not touched.";

    public Report report(Outcome outcome, Report.Subject subject) {
        return Report.of(outcome, subject, line(outcome));
    }

    /** The outcome line: what happened, what did not change, and at most one next step. */
    public String line(Outcome outcome) {
        Standing now = outcome.now();
        StringBuilder line = new StringBuilder(happened(outcome));
        for (Remark remark : now.remarks()) {
            line.append(' ').append(remark(remark));
        }
        if (now.running() && leavesRunningUnsaid(outcome)) {
            line.append(RUNNING);
        }
        if (now.nextStep().isPresent()) {
            line.append(next(now.nextStep().get()));
        }
        return Text.printable(line.toString());
    }

    /** What became of an earlier run that was cut short, unless it had changed nothing. */
    public Optional<String> settled(Outcome outcome) {
        String version = version(outcome.now());
        String onData = outcome.now().onData().stream()
                .map(remark -> " " + remark(remark))
                .collect(Collectors.joining());
        return Optional.ofNullable(
                        switch (outcome) {
                            case RolledBack back
                            when !Reason.INTERRUPTED.isCodeOf(back.cause()) ->
                                "The last upgrade failed, and " + name + " is now back on " + version + ".";
                            case RolledBack _ ->
                                "The last upgrade was cut short, so " + name + " is back on " + version + ".";
                            case Promoted _ ->
                                "The last upgrade was cut short, and is now finished: " + name + " is on " + version
                                        + ".";
                            case Installed _ -> "The last install was cut short, and is now finished. " + line(outcome);
                            case Repaired _ -> "The last repair was cut short, and is now finished.";
                            case Uninstalled _ -> "The last uninstall was cut short, and is now finished.";
                            case Adjusted _ -> "The last change was cut short, and is now finished. " + line(outcome);
                            case Failed failed when isNotBack(failed) -> line(outcome);
                            case UpToDate _,
                                    Absent _,
                                    Observed _,
                                    Checked _,
                                    Accepted _,
                                    Failed _,
                                    Superseded _,
                                    Held _,
                                    Changed _,
                                    Unresolved _ -> null;
                        })
                .map(said -> Text.printable(said + onData));
    }

    /** The report with one more remark, before its next step. What the remark makes untrue is taken back. */
    public Report adding(Report report, Remark remark) {
        String line = report.line();
        String next = Optional.ofNullable(report.nextStep())
                .map(Voice::next)
                .map(Text::printable)
                .filter(line::endsWith)
                .orElse("");
        String said = line.substring(0, line.length() - next.length());
        String stillTrue = remark instanceof Remark.Kept
                ? said.replace(DATA_KEPT, "")
                : said.replace(". Nothing changed", ". Nothing else changed");
        return report.saying(stillTrue + " " + Text.printable(remark(remark)) + next);
    }

    /** The report of an install, once the step that it named has been taken. */
    public Report afterSetup(Report report, boolean started, Optional<Cause> failure) {
        String step = Text.printable(next(String.valueOf(report.nextStep())));
        String notRunning = failure.map(cause -> " It is set up, but not running: " + cause.reason() + ".")
                .orElse("");
        return report.withStepTaken(started).saying(report.line().replace(step, started ? RUNNING : notRunning));
    }

    /** The report of an earlier run, marked as history. */
    public Report replay(Report report) {
        return report.asHistory().saying("Earlier: " + report.line());
    }

    private static String next(String step) {
        return " Next: run " + step + ".";
    }

    public String downloading(Version version) {
        return "Downloading " + name + " " + version + "...";
    }

    public String noOutput() {
        return "No output of " + name + " is on record.";
    }

    public String callFailed(String console, IOException fault) {
        return Text.printable("Could not call " + console + ", and will keep trying: " + fault.getMessage());
    }

    public String copying() {
        return "Copying " + name + "'s data...";
    }

    public String waiting() {
        return "Waiting for " + name + " to be idle...";
    }

    /** What the command says in the product's place, while the data suits no version. */
    public String closed(String step) {
        return Text.printable(name + " is in the middle of an upgrade. If that was cut short, run " + step + ".");
    }

    public Questions questions() {
        return new Questions(name);
    }

    public String askToken(String host) {
        return "Access token for " + name + " from " + host + ": ";
    }

    public String help(String script) {
        return """
                Installs %1$s, or upgrades it.

                  %2$s [COMMAND] [OPTIONS]

                Commands:
                  install, upgrade    get the current version (the default)
                  status              say what is installed, and whether it is running
                  start, stop         start or stop its service
                  restart, logs       restart it, or show its last output
                  autostart on|off    run it from boot or login, or stop doing so
                  auto on|off|run     update on a schedule, stop doing so, or look once
                  join URL, leave     take upgrades from a console, or stop doing so
                  rollback            go back to the version before this one
                  pin [V], unpin      stay on this version or on V, or stop doing so
                  repair              reinstall %1$s if it is damaged
                  uninstall           remove %1$s, and keep your data

                Options:
                  --version V         get this version
                  --channel NAME      follow this channel from now on
                  --window FROM-TO    with auto on: update only then, as in 02:00-05:00
                  --name NAME         with join: what the console calls this machine
                  --yes               skip the question
                  --allow-downgrade   accept a version older than the installed one
                  --no-modify-path    leave shell profiles alone
                  --system            install for every user (needs root)
                  --json              print JSON in place of the line
                  --help              print this\
                """.formatted(name, script);
    }

    private String happened(Outcome outcome) {
        Standing now = outcome.now();
        String version = version(now);
        String dataKept = now.onData().isEmpty() ? DATA_KEPT : "";
        return switch (outcome) {
            case Installed _ -> "Installed " + name + " " + version + ".";
            case Promoted(Version from, Version to, Standing _) ->
                (to.compareTo(from) < 0 ? "Downgraded " : "Upgraded ") + from + " → " + to + ".";
            case UpToDate _ -> name + " " + version + (isHeldBack(now) ? " is installed." : " is up to date.");
            case Changed changed ->
                changed.pin()
                        .map(pin -> "Pinned " + name + " to " + pin
                                + (now.version().equals(changed.pin())
                                        ? "."
                                        : ", and " + version + " is still installed."))
                        .orElse(name + " is not pinned.");
            case Adjusted adjusted -> adjusted(adjusted);
            case Repaired _ -> "Repaired " + name + " by reinstalling " + version + "." + dataKept;
            case Absent _ -> name + " is not installed.";
            case Uninstalled removed ->
                "Removed " + name + removed.version().map(v -> " " + v).orElse("") + "." + dataKept;
            case Observed _ when now.version().isEmpty() -> name + " is not installed.";
            case Observed _ -> name + " " + version + " is installed" + (now.running() ? " and running." : ".");
            case Checked checked
            when !isNews(checked) ->
                version.isEmpty()
                        ? name + " is not installed."
                        : name + " " + version + (isHeldBack(now) ? " is installed." : " is up to date.");
            case Checked checked ->
                name + " " + checked.target() + " is available"
                        + (version.isEmpty() ? "." : ", and " + version + " is installed.");
            case Accepted accepted -> "The upgrade of " + name + " to " + accepted.target() + " is under way.";
            case Failed failed -> failed(failed);
            case Superseded _ ->
                "Could not change " + name + ": " + Reason.SUPERSEDED.cause().reason() + "." + dataKept;
            case RolledBack back ->
                name + " " + back.target() + " " + Reason.verdict(back.cause().code()) + ": "
                        + back.cause().reason() + ". You are back on " + version
                        + (now.running() ? ", and it is running." : ".");
            case Held held -> "Left " + name + " as it is: " + held.cause().reason() + ". Nothing changed.";
            case Unresolved unresolved -> name + " needs repair: " + unresolved.reason() + "." + dataKept;
        };
    }

    private String failed(Failed failed) {
        Standing now = failed.now();
        String verb = switch (failed.aim()) {
            case HAVE -> now.version().isEmpty() ? "install" : "upgrade";
            case REMOVE -> "remove";
            case ROLL_BACK -> "roll back";
            case PIN -> "pin";
            case UNPIN -> "unpin";
            case START -> "start";
            case STOP -> "stop";
            case RESTART -> "restart";
            case AUTOSTART_ON -> "turn on autostart for";
            case AUTOSTART_OFF -> "turn off autostart for";
            case AUTO_ON -> "turn on automatic updates for";
            case AUTO_OFF -> "turn off automatic updates for";
            case JOIN -> "join the console with";
            case LEAVE -> "leave the console with";
            case CHECK -> "check";
            case UNKNOWN -> "install";
        };
        String unchanged = now.version().isPresent()
                ? "Nothing changed; " + version(now) + (now.running() ? " is still running." : " is still installed.")
                : failed.aim() == Outcome.Aim.HAVE ? "Nothing was installed." : "Nothing changed.";
        return "Could not " + verb + " " + name + ": " + failed.cause().reason() + "."
                + (isNotBack(failed) ? "" : " " + unchanged);
    }

    private String adjusted(Adjusted adjusted) {
        String release = name + " " + version(adjusted.now());
        return switch (adjusted.aim()) {
            case START -> release + " is running.";
            case STOP -> release + " is stopped.";
            case RESTART -> "Restarted " + release + "." + RUNNING;
            case AUTOSTART_ON, AUTOSTART_OFF ->
                "Autostart is " + (adjusted.aim() == Outcome.Aim.AUTOSTART_ON ? "on" : "off") + " for " + name + ".";
            case AUTO_ON, AUTO_OFF ->
                "Automatic updates are " + (adjusted.aim() == Outcome.Aim.AUTO_ON ? "on" : "off") + " for " + name
                        + ".";
            case JOIN -> name + " takes upgrades from a console.";
            case LEAVE -> name + " takes upgrades from no console.";
            case HAVE, REMOVE, ROLL_BACK, PIN, UNPIN, CHECK, UNKNOWN ->
                throw new IllegalArgumentException(adjusted.aim() + " adjusts nothing");
        };
    }

    private static boolean isNotBack(Failed failed) {
        return failed.now().remarks().stream().anyMatch(Remark.NotBack.class::isInstance);
    }

    public String remark(Remark remark) {
        return Remarks.of(remark);
    }

    /** Whether the version that a check has found is one to go to: newer, or the way off a withdrawn one or onto a pinned one. */
    private static boolean isNews(Checked checked) {
        Version target = checked.target();
        List<Remark> remarks = checked.now().remarks();
        int order = checked.now().version().map(target::compareTo).orElse(1);
        return remarks.stream()
                        .noneMatch(remark -> remark instanceof Remark.Withdrawn it
                                && it.version().equals(target))
                && (order > 0 || (order < 0 && isHeldBack(checked.now())));
    }

    /** A version that is pinned or withdrawn cannot be called up to date. */
    private static boolean isHeldBack(Standing now) {
        return now.remarks().stream()
                .anyMatch(remark -> remark instanceof Remark.Pinned || remark instanceof Remark.Withdrawn);
    }

    private static boolean leavesRunningUnsaid(Outcome outcome) {
        return outcome instanceof Installed
                || outcome instanceof Promoted
                || outcome instanceof UpToDate
                || outcome instanceof Checked
                || outcome instanceof Repaired
                || (outcome instanceof Adjusted(Outcome.Aim aim, Standing _)
                        && (aim == Outcome.Aim.AUTOSTART_ON || aim == Outcome.Aim.AUTOSTART_OFF));
    }

    private static String version(Standing now) {
        return now.version().map(Version::toString).orElse("");
    }
}
