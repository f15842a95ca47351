package dev.keelson.supervisor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keelson.daemon.BuildId;
import dev.keelson.daemon.Contract;
import dev.keelson.daemon.rendezvous.Holder;
import dev.keelson.os.ProcessId;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TableTest {
    private static final Holder OURS = new Holder.Proven(new ProcessId(7, "start"));
    private static final Holder NOBODY = new Holder.None();
    private static final Map<String, Policy<?>> POLICIES = Map.of(
            "refuse", Policy.refuseSkew(),
            "recycle", Policy.recycleSkew(),
            "drain", Policy.drainOlderSkew(),
            "replace", Policy.drainOlderSkew().drainingOtherBuilds(Policy.WhenSpent.REFUSE),
            "or-stale", Policy.drainOlderSkew().drainingOtherBuilds(Policy.WhenSpent.ADOPT_STALE),
            "window",
                    Policy.drainOlderSkew()
                            .drainingOtherBuilds(Policy.WhenSpent.REFUSE)
                            .duringUpgradeWindow("1.x"));

    /** We need contract 3.2. The fourth column is what this endpoint has already done, or has had done to it. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            silent            | refuse   | ours |            | TakeOver
            silent            | refuse   | ours | superseded | Refuse Superseded
            silent, no gate   | recycle  | ours |            | Refuse Squatter
            no hello          | window   | ours |            | Drain
            no hello          | replace  | ours |            | Refuse ProbeFailed
            failed            | recycle  | ours |            | Refuse ProbeFailed
            absent            | refuse   | ours |            | Start
            booting           | refuse   | ours |            | AwaitBoot
            3.1 ours          | recycle  | ours |            | Recycle
            3.1 ours          | recycle  | ours | superseded | Refuse Skew
            3.1 ours, no gate | recycle  | ours |            | Refuse Squatter
            2.9 ours          | refuse   | ours |            | Refuse Skew
            2.9 ours          | drain    | ours |            | Drain
            2.9 ours          | drain    | ours | spent      | Refuse Skew
            2.9 ours          | drain    | ours | came back  | Refuse Contested
            4.0 ours          | drain    | ours |            | Refuse Skew
            3.3 ours          | replace  | ours |            | Adopt
            3.2 ours, no gate | replace  | ours |            | Adopt
            3.2 other         | replace  | ''   |            | Adopt
            3.2 other         | refuse   | ours |            | Adopt Mismatch
            3.2 other         | replace  | ours |            | Drain
            3.2 unknown       | replace  | ours |            | Drain
            3.2 other         | replace  | ours | superseded | Adopt Mismatch
            3.2 other         | replace  | ours | spent      | Refuse Stale
            3.2 other         | or-stale | ours | spent      | Adopt Stale
            3.2 other         | or-stale | ours | came back  | Refuse Contested
            """)
    void theFirstMatchingRowDecides(String seen, String policy, String ours, String past, String expected) {
        Table table = new Table(Path.of("socket"), new Contract(3, 2), new BuildId(ours), POLICIES.get(policy));
        Observation observation = observation(seen);

        Decision decision =
                table.decide(observation, history(observation, String.valueOf(past)), "superseded".equals(past));

        String anomaly = switch (decision) {
            case Decision.Refuse refuse -> " " + refuse.anomaly().getClass().getSimpleName();
            case Decision.Adopt adopt ->
                adopt.report()
                        .map(report -> " " + report.getClass().getSimpleName())
                        .orElse("");
            default -> "";
        };
        assertThat(decision.getClass().getSimpleName() + anomaly).isEqualTo(expected);
    }

    private static Observation observation(String seen) {
        Holder holder = seen.endsWith(", no gate") ? NOBODY : OURS;
        String what = seen.replace(", no gate", "");
        return switch (what) {
            case "silent" -> new Observation.Unspeakable(Anomaly.Trigger.SILENCE, holder);
            case "no hello" -> new Observation.NoHello(new Identity(new Contract(3, 2), BuildId.UNKNOWN, 0, holder));
            case "failed" -> new Observation.Failed("denied", false, holder);
            case "absent" -> new Observation.Absent(NOBODY);
            case "booting" -> new Observation.Absent(holder);
            default ->
                new Observation.Identified(new Identity(
                        new Contract(what.charAt(0) - '0', what.charAt(2) - '0'),
                        new BuildId(what.substring(4).replace("unknown", "")),
                        42,
                        holder));
        };
    }

    private static History history(Observation seen, String past) {
        if (!(seen instanceof Observation.Identified(Identity daemon))) {
            return History.NONE;
        }
        return switch (past) {
            case "spent" -> History.NONE.afterAttemptOn(daemon).afterAttemptOn(daemon);
            case "came back" -> History.NONE.afterAttemptOn(new Identity(daemon.contract(), daemon.build(), 41, OURS));
            default -> History.NONE;
        };
    }
}
