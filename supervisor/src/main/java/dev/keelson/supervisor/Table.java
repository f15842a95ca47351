package dev.keelson.supervisor;

import dev.keelson.daemon.BuildId;
import dev.keelson.daemon.Contract;
import dev.keelson.daemon.rendezvous.Holder;
import dev.keelson.supervisor.Decision.Adopt;
import dev.keelson.supervisor.Decision.Refuse;
import dev.keelson.supervisor.Policy.OnMismatch;
import dev.keelson.supervisor.Policy.OnSkew;
import java.nio.file.Path;
import java.util.Optional;

/** The decision table: a pure function from what was seen, and what was done before, to what is done next. */
record Table(Path socket, Contract required, BuildId ours, Policy<?> policy) {
    Decision decide(Observation seen, History history, boolean superseded) {
        return switch (seen) {
            case Observation.Unspeakable(var trigger, var holder) -> unspeakable(trigger, holder, superseded);
            case Observation.NoHello(var daemon)
            when policy.upgradeWindow.isPresent() -> compatible(daemon, history, superseded);
            case Observation.NoHello(var daemon) -> failed("it has no hello route", true, daemon.holder());
            case Observation.Failed(var reason, var accepted, var holder) -> failed(reason, accepted, holder);
            case Observation.Absent(Holder.Proven(var booting)) -> new Decision.AwaitBoot(booting);
            case Observation.Absent _ -> new Decision.Start();
            case Observation.Identified(var daemon) ->
                daemon.contract().satisfies(required)
                        ? compatible(daemon, history, superseded)
                        : skewed(daemon, history, superseded);
        };
    }

    static String reason(Anomaly.Trigger trigger) {
        return trigger == Anomaly.Trigger.SILENCE ? "it says nothing" : "it does not speak JSON";
    }

    private Decision unspeakable(Anomaly.Trigger trigger, Holder holder, boolean superseded) {
        if (holder instanceof Holder.Proven(var process)) {
            return superseded ? new Refuse(new Anomaly.Superseded()) : new Decision.TakeOver(trigger, process);
        }
        return failed(reason(trigger), true, holder);
    }

    private Decision failed(String reason, boolean accepted, Holder holder) {
        return new Refuse(
                accepted && holder instanceof Holder.None
                        ? new Anomaly.Squatter(socket, reason)
                        : new Anomaly.ProbeFailed(socket, reason, Identity.pidOf(holder)));
    }

    private Decision skewed(Identity daemon, History history, boolean superseded) {
        if (daemon.pid().isEmpty()) {
            return new Refuse(new Anomaly.Squatter(socket, "it has " + daemon + ", and no gate"));
        }
        boolean recycles = policy.onSkew == OnSkew.RECYCLE && daemon.holder() instanceof Holder.Proven;
        boolean drains = policy.onSkew == OnSkew.DRAIN_IF_NEWER
                && required.isNewerThan(daemon.contract())
                && history.attemptsOn(daemon) < policy.drainBudget;
        // Replacing our own spawn would only bring the same build again.
        if (superseded || history.isOurSpawn(daemon) || !(recycles || drains)) {
            return new Refuse(new Anomaly.Skew(daemon, required));
        }
        if (history.cameBack(daemon)) {
            return new Refuse(new Anomaly.Contested(daemon, ours));
        }
        return recycles && daemon.holder() instanceof Holder.Proven(var process)
                ? new Decision.Recycle(daemon, process)
                : new Decision.Drain(daemon);
    }

    private Decision compatible(Identity daemon, History history, boolean superseded) {
        if (!ours.isKnown() || ours.matches(daemon.build())) {
            return new Adopt(daemon, Optional.empty());
        }
        if (policy.onMismatch == OnMismatch.TELL || superseded || daemon.pid().isEmpty()) {
            return new Adopt(daemon, Optional.of(new Anomaly.Mismatch(daemon, ours)));
        }
        int drains = history.attemptsOn(daemon);
        if (drains < policy.drainBudget && !history.isOurSpawn(daemon)) {
            return history.cameBack(daemon)
                    ? new Refuse(new Anomaly.Contested(daemon, ours))
                    : new Decision.Drain(daemon);
        }
        Anomaly stale = new Anomaly.Stale(daemon, ours, drains);
        return policy.onMismatch == OnMismatch.DRAIN_OR_ADOPT
                ? new Adopt(daemon, Optional.of(stale))
                : new Refuse(stale);
    }
}
