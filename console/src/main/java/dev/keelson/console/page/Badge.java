package dev.keelson.console.page;

import dev.keelson.console.fleet.Machine;
import dev.keelson.console.fleet.Request;
import dev.keelson.console.fleet.Standing;
import dev.keelson.console.rollout.Rollout;
import dev.keelson.console.rollout.Situation;
import dev.keelson.console.site.Shelf;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A label for a state. Its tone is a class in the style sheet, and only what is well at this moment is "good". */
public record Badge(String text, String tone) {
    public static final Badge PINNED = new Badge("Pinned", "idle");
    public static final Badge WITHDRAWN = new Badge("Withdrawn", "bad");

    public static Badge of(Machine.Condition condition) {
        return switch (condition) {
            case RUNNING -> new Badge("Running", "good");
            case STOPPED -> new Badge("Stopped", "bad");
            case SILENT -> new Badge("Silent", "warn");
            case REMOVED -> new Badge("Left the fleet", "idle");
        };
    }

    /** Going back to an older version is no upgrade, and has other words. */
    public static Badge of(Standing standing, boolean goesBack) {
        return switch (standing) {
            case SILENT -> new Badge("Silent", "bad");
            case STOPPED -> new Badge("Stopped", "bad");
            case WENT_BACK -> new Badge("Went back", "bad");
            case LOST -> new Badge("Silent, no result", "bad");
            case OVERDUE -> new Badge("No result", "bad");
            case FAILED -> new Badge("Failed", "bad");
            case UNKNOWN -> new Badge("Outcome unknown", "warn");
            case UPGRADING -> new Badge(goesBack ? "Moving" : "Upgrading", "busy");
            case ASKED -> new Badge("Asked", "busy");
            case WATCHED -> new Badge("Yet to call in", "busy");
            case UPGRADED -> new Badge(goesBack ? "Moved" : "Upgraded", "good");
            case HAS_IT -> new Badge("Has it", "idle");
            case NEWER -> new Badge("Later version", "idle");
            case AWAY -> new Badge("Cannot be asked", "warn");
            case BUSY -> new Badge("Busy", "idle");
            case WAITING -> new Badge("Waiting", "idle");
            case PINNED -> PINNED;
            case NO_BUILD -> new Badge("No build", "idle");
            case PASSED_OVER -> new Badge("Passed over", "warn");
            case CANCELLED -> new Badge("Cancelled", "idle");
            case REMOVED -> of(Machine.Condition.REMOVED);
        };
    }

    /** A machine in a rollout: its standing, and its condition where the standing does not give that away. */
    public static List<Badge> inRollout(Request request, boolean goesBack) {
        Badge standing = of(request.standing(), goesBack);
        Machine.Condition condition = request.machine().condition();
        boolean told = condition == Machine.Condition.RUNNING || standing.text.startsWith(of(condition).text);
        return told ? List.of(standing) : List.of(standing, of(condition));
    }

    /** A machine in the fleet: its condition, and whatever of its latest request still calls for a look. */
    public static List<Badge> inFleet(Machine machine, Optional<Request> latest, Shelf shelf) {
        Stream<Badge> request = latest
                .filter(it -> switch (it.standing()) {
                    case FAILED ->
                        !it.hasMoved() && shelf.withdrawal(it.version()).isEmpty();
                    case WENT_BACK -> shelf.withdrawal(it.version()).isEmpty();
                    case LOST, OVERDUE, UNKNOWN, UPGRADING, ASKED, PINNED -> true;
                    default -> false;
                })
                .map(it -> switch (it.standing()) {
                    case FAILED -> new Badge(it.goesBack() ? "Move failed" : "Upgrade failed", "bad");
                    case LOST -> of(Standing.OVERDUE, false);
                    default -> of(it.standing(), it.goesBack());
                })
                .stream();
        Stream<Badge> pin = Stream.of(PINNED)
                .filter(_ -> machine.isEnrolled() && machine.status().isPinned());
        return Stream.concat(Stream.of(of(machine.condition())), Stream.concat(request, pin))
                .distinct()
                .toList();
    }

    /** A request that a later one has followed. Nothing about it is of the present, so it has no colour. */
    public static Badge ofEarlier(Request request) {
        return switch (request.state()) {
            case SUCCEEDED -> new Badge(of(Standing.UPGRADED, request.goesBack()).text, "idle");
            case FAILED -> new Badge("Failed", "idle");
            default -> of(request.standing(), request.goesBack());
        };
    }

    public static Badge of(Situation situation) {
        if (situation.rollout().state() != Rollout.State.DONE) {
            return of(situation.rollout());
        }
        return switch (situation.health()) {
            case WELL -> new Badge("Done", "good");
            case INCOMPLETE -> new Badge("Ended short", "warn");
            case UNWELL -> new Badge("Ended, with trouble", "bad");
        };
    }

    /** Without a look at its machines, a rollout that ended well cannot be called well now. */
    public static Badge of(Rollout rollout) {
        return switch (rollout.state()) {
            case RUNNING -> new Badge("Under way", "busy");
            case PAUSED -> new Badge("Paused", "warn");
            case HALTED -> new Badge("Halted", "bad");
            case DONE -> rollout.endedWell() ? new Badge("Ended", "idle") : new Badge("Ended short", "warn");
            case CANCELLED -> new Badge("Cancelled", "idle");
        };
    }
}
