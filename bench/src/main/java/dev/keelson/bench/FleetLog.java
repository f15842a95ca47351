package dev.keelson.bench;

import dev.keelson.bench.MachineEvent.Kind;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** All that the simulated machines have told, with each machine's events in the order in which they happened. */
final class FleetLog {
    private final Map<String, List<MachineEvent>> byMachine = new LinkedHashMap<>();
    private final Map<Kind, Integer> counts = new EnumMap<>(Kind.class);

    synchronized void add(MachineEvent event) {
        byMachine.computeIfAbsent(event.machine(), _ -> new ArrayList<>()).add(event);
        counts.merge(event.kind(), 1, Integer::sum);
    }

    synchronized int count(Kind kind) {
        return counts.getOrDefault(kind, 0);
    }

    /** The machines that have had a poll answered, and have not been cut off since. */
    synchronized int held() {
        return count(Kind.HELD) - count(Kind.CUT_OFF);
    }

    synchronized List<String> machines() {
        return List.copyOf(byMachine.keySet());
    }

    synchronized List<MachineEvent> of(String machine) {
        return List.copyOf(byMachine.getOrDefault(machine, List.of()));
    }

    List<MachineEvent> of(String machine, Kind kind) {
        return of(machine).stream().filter(event -> event.kind() == kind).toList();
    }

    /** When the machine was first offered a request. */
    long arrival(String machine) {
        return of(machine, Kind.OFFERED).getFirst().at();
    }

    /** For each machine that a console cut off after that time, how many milliseconds later it held a poll again. */
    double[] returns(int port, long since) {
        return machines().stream()
                .flatMap(machine -> firstReturn(machine, String.valueOf(port), since).stream())
                .mapToDouble(event -> (double) (event.at() - since))
                .toArray();
    }

    private Optional<MachineEvent> firstReturn(String machine, String port, long since) {
        return of(machine).stream()
                .dropWhile(event -> event.kind() != Kind.CUT_OFF
                        || event.at() < since
                        || !event.subject().equals(port))
                .filter(event -> event.kind() == Kind.HELD)
                .findFirst();
    }
}
