package dev.keelson.installer.duty;

import dev.keelson.installer.model.Failure;
import dev.keelson.installer.model.Plan;
import dev.keelson.installer.model.Reason;
import dev.keelson.installer.model.Remark;
import dev.keelson.installer.model.Report;
import dev.keelson.installer.model.Request;
import dev.keelson.installer.state.Operation;
import dev.keelson.installer.state.Origin;
import dev.keelson.installer.state.ScheduleRecord;
import dev.keelson.installer.state.ScheduleRecord.Look;
import dev.keelson.installer.state.ScheduleRecord.Terms;
import dev.keelson.installer.state.Setbacks;
import dev.keelson.os.Clock;
import dev.keelson.release.Version;
import dev.keelson.transaction.Cause;
import java.io.IOException;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;

/** What holds a scheduled upgrade back, beyond what holds any other. */
public record ScheduleRules(ScheduleRecord schedule, Setbacks setbacks, Clock clock) {
    /** With nothing on record, whoever has put the command in a crontab has consented. */
    public Optional<Plan> refusal() throws IOException {
        if (schedule.isDamaged()) {
            return hold(Reason.SCHEDULE_DAMAGED.cause(), Request.Verb.AUTO_ON.words());
        }
        return schedule.terms()
                .filter(terms -> !terms.on())
                .flatMap(_ -> hold(Reason.SCHEDULE_OFF.cause(), Request.Verb.AUTO_ON.words()));
    }

    /** What is left of a plan for this target. A channel that is behind the machine has nothing for it. */
    public Plan restrain(Plan plan, Version target) throws IOException {
        if (plan instanceof Plan.Hold hold && Reason.DOWNGRADE.isCodeOf(hold.cause())) {
            return new Plan.Keep();
        }
        if (!(plan instanceof Plan.Act)) {
            return plan;
        }
        Optional<Plan> avoided = setbacks.of(target)
                .filter(kind -> kind != Setbacks.Kind.UNLUCKY)
                .flatMap(kind -> hold(
                        (kind == Setbacks.Kind.LEFT ? Reason.LEFT_BEFORE : Reason.FAILED_BEFORE).cause(target),
                        List.of("--version", target.toString())));
        return avoided.isPresent()
                ? avoided.get()
                : closed(target)
                        .<Plan>map(failure -> new Plan.Hold(failure.cause(), new Plan.Way.None()))
                        .orElse(plan);
    }

    /** Holds a scheduled upgrade whose download, or whose wait for an idle service, has outlasted the window. */
    public void requireOpen(Operation operation) throws IOException {
        Optional<Failure> closed =
                operation.isScheduled() ? closed(operation.target().orElseThrow()) : Optional.empty();
        if (closed.isPresent()) {
            throw closed.get();
        }
    }

    /** The request, in the name of the person who turned the schedule on. */
    public Origin consent(Origin origin) throws IOException {
        return origin.with(Origin.Consent.SCHEDULE)
                .approvedBy(schedule.terms().map(Terms::approver).orElse(origin.approver()));
    }

    /** Notes what a look has come to, unless it was refused before it began. */
    public void note(Report report) {
        try {
            if (report.version() != null && refusal().isEmpty()) {
                Optional<String> obstacle = Optional.ofNullable(report.reason())
                        .map(reason -> report.outcome() == Report.Kind.ROLLED_BACK
                                ? report.subject().target() + " " + Reason.verdict(String.valueOf(report.code()))
                                : reason);
                schedule.note(new Look(clock.now().truncatedTo(ChronoUnit.SECONDS), report.version(), obstacle));
            }
        } catch (IOException e) {
            // The look before this one is then the last that status knows of.
        }
    }

    /** What held a look back is no longer news once the version has changed. */
    Optional<Remark> lastLook(Version installed) throws IOException {
        return schedule.lastLook()
                .map(look -> new Remark.LastLook(
                        LocalDateTime.ofInstant(look.at(), ZoneId.systemDefault())
                                .truncatedTo(ChronoUnit.MINUTES)
                                .toString()
                                .replace('T', ' '),
                        look.obstacle().filter(_ -> look.version().equals(installed.toString()))));
    }

    private Optional<Failure> closed(Version target) throws IOException {
        return schedule.terms()
                .flatMap(Terms::window)
                .filter(window -> !window.includes(LocalTime.ofInstant(clock.now(), ZoneId.systemDefault())))
                .map(window -> Reason.OUTSIDE_WINDOW.failure(target, window));
    }

    private static Optional<Plan> hold(Cause cause, List<String> way) {
        return Optional.of(new Plan.Hold(cause, new Plan.Way.Script(way)));
    }
}
