package dev.keelson.console.rollout;

import dev.keelson.console.fleet.Request;
import java.util.List;
import java.util.function.Predicate;

/** A rollout's requests, counted by wave and state. */
public record Progress(List<Group> groups) {
    record Group(int wave, Request.State state, int count) {}

    public int total() {
        return count(_ -> true);
    }

    public int in(Request.State... states) {
        return count(group -> List.of(states).contains(group.state));
    }

    public Progress ofWave(int wave) {
        return new Progress(groups.stream().filter(group -> group.wave == wave).toList());
    }

    private int count(Predicate<Group> counted) {
        return groups.stream().filter(counted).mapToInt(Group::count).sum();
    }
}
