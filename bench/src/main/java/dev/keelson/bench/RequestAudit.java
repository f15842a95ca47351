package dev.keelson.bench;

import dev.keelson.bench.MachineEvent.Kind;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Compares the requests in the database with what the machines told, for what went wrong and for how long each took. */
record RequestAudit(Map<String, List<Row>> byMachine, FleetLog log) {
    private static final String REQUESTS = """
            select r.id, r.machine, lower(r.state), r.receipt::json ->> 'operationId', r.receipt::json ->> 'line',
                r.wave, coalesce(e.happened_at, 0)
            from request r left join rollout_event e on e.line like 'Wave ' || r.wave || ' went to%'
            """;

    /**
     * @param wave 0 for a request outside the rollout
     * @param sentAt when the transaction that sent its wave began
     */
    record Row(String id, String machine, String state, String receiptId, String receiptLine, int wave, long sentAt) {
        static Row of(List<String> row) {
            return new Row(
                    row.get(0),
                    row.get(1),
                    row.get(2),
                    row.get(3),
                    row.get(4),
                    Integer.parseInt(row.get(5)),
                    Long.parseLong(row.get(6)));
        }
    }

    static RequestAudit read(Postgres database, FleetLog log) throws IOException {
        return new RequestAudit(
                database.query(REQUESTS).stream().map(Row::of).collect(Collectors.groupingBy(Row::machine)), log);
    }

    /** Fails unless each machine had one request, ran it once, and has its own receipt stored. */
    void check(int machines, int inRollout) throws IOException {
        List<String> faults = new ArrayList<>();
        for (String machine : log.machines()) {
            fault(machine)
                    .ifPresent(fault ->
                            faults.add(machine + " " + fault + ": " + byMachine.get(machine) + log.of(machine)));
        }
        if (!faults.isEmpty()) {
            throw new IOException(faults.size() + " machines went wrong, such as:\n"
                    + String.join("\n", faults.subList(0, Math.min(5, faults.size()))));
        }
        if (byMachine.size() != machines || inWaves().size() != inRollout) {
            throw new IOException("%d machines have a request, %d of them in a wave, and not %d and %d"
                    .formatted(byMachine.size(), inWaves().size(), machines, inRollout));
        }
    }

    void print(long killedAt) {
        double[] all = deliveries();
        Table.spread("Rollout's request delivered", all, 1000);
        Table.note("Rollout's request delivered, worst", worst(all));
        Table.note("The same, in the wave of the kill", worst(deliveriesOfWaveAt(killedAt)));
        Table.note("Sent and yet to arrive, at the kill", "%,d".formatted(onTheirWayAt(killedAt)));
        Table.note("Requests offered more than once", "%,d".formatted(offeredAgain()));
        Table.note("Requests lost or run twice", "none of %,d".formatted(byMachine.size()));
    }

    private static String worst(double[] deliveries) {
        long late = Arrays.stream(deliveries).filter(millis -> millis > 1000).count();
        return "%.1f ms, and %,d of %,d took over a second"
                .formatted(Table.percentile(deliveries, 100), late, deliveries.length);
    }

    /** For each of the rollout's requests, the milliseconds from the start of its wave until its machine had it. */
    private double[] deliveries() {
        return inWaves().stream().mapToDouble(this::delivery).toArray();
    }

    /** The same for the last wave that began before that time. */
    private double[] deliveriesOfWaveAt(long time) {
        List<Row> earlier =
                inWaves().stream().filter(row -> row.sentAt() <= time).toList();
        int wave = earlier.stream().mapToInt(Row::wave).max().orElseThrow();
        return earlier.stream()
                .filter(row -> row.wave() == wave)
                .mapToDouble(this::delivery)
                .toArray();
    }

    private long onTheirWayAt(long time) {
        return inWaves().stream()
                .filter(row -> row.sentAt() <= time && log.arrival(row.machine()) > time)
                .count();
    }

    private long offeredAgain() {
        return log.machines().stream()
                .filter(machine -> log.of(machine, Kind.OFFERED).size() > 1)
                .count();
    }

    private Optional<String> fault(String machine) {
        List<Row> rows = byMachine.getOrDefault(machine, List.of());
        if (rows.size() != 1) {
            return Optional.of("has " + rows.size() + " requests");
        }
        Row row = rows.getFirst();
        if (!ids(machine, Kind.RAN).equals(List.of(row.id()))
                || !ids(machine, Kind.OFFERED).stream().allMatch(row.id()::equals)) {
            return Optional.of("did not run its request once, and no other");
        }
        if (!row.state().equals("succeeded")
                || !row.receiptId().equals(row.id())
                || !row.receiptLine().equals(SimulatedMachine.receiptLine(machine))) {
            return Optional.of("is not stored as succeeded with its own receipt");
        }
        // A machine makes one call at a time, so an offer after the acknowledgement answered a poll that began after
        // it.
        if (log.of(machine).stream()
                .dropWhile(event -> event.kind() != Kind.REPORTED)
                .anyMatch(event -> event.kind() == Kind.OFFERED)) {
            return Optional.of("was offered its request after the receipt was acknowledged");
        }
        return Optional.empty();
    }

    private List<String> ids(String machine, Kind kind) {
        return log.of(machine, kind).stream().map(MachineEvent::subject).toList();
    }

    private List<Row> inWaves() {
        return byMachine.values().stream()
                .flatMap(List::stream)
                .filter(row -> row.sentAt() > 0)
                .toList();
    }

    private double delivery(Row row) {
        return (double) (log.arrival(row.machine()) - row.sentAt());
    }
}
