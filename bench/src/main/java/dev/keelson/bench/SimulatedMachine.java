package dev.keelson.bench;

import dev.keelson.bench.HttpLine.Answer;
import dev.keelson.bench.MachineEvent.Kind;
import dev.keelson.json.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.SocketTimeoutException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Calls as the agent does, with a second's wait for an upgrade. After a failed call it turns to the other console. Its own
 * thread treats JSON as plain text, because the parser would keep 16 kB of buffers for each thread.
 */
final class SimulatedMachine {
    static final long HOLD_MILLIS = 25_000;

    private static final String FIRST_VERSION = "1.0.0";
    private static final long SHORTEST_ROUND_MILLIS = 500;
    private static final long LONGEST_PAUSE_MILLIS = 30_000;

    private record Upgrade(String request, String version, long endsAt) {}

    private final String id;
    private final String token;
    private final List<HttpLine> consoles;
    private final Consumer<MachineEvent> events;
    private final List<String> ran = new ArrayList<>();
    private final List<Upgrade> unreported = new ArrayList<>();
    private String version = FIRST_VERSION;
    private int failures;
    private long polledAt;
    private boolean held;

    private SimulatedMachine(String id, String token, List<HttpLine> consoles, Consumer<MachineEvent> events) {
        this.id = id;
        this.token = token;
        this.consoles = consoles;
        this.events = events;
    }

    /** @param ports the consoles that it will call, in the order in which it tries them */
    static SimulatedMachine enrol(
            HttpLine line, String enrolment, String name, List<Integer> ports, Consumer<MachineEvent> events)
            throws IOException {
        String body = status(FIRST_VERSION, "\"name\":\"" + name + "\"");
        Json answer = line.post("machine/enrol", enrolment, body, HttpLine.STALL_MILLIS)
                .require(201)
                .json();
        InetAddress address = anyLoopbackAddress();
        SimulatedMachine machine = new SimulatedMachine(
                answer.text("id"),
                answer.text("token"),
                ports.stream().map(port -> new HttpLine(address, port)).toList(),
                events);
        machine.tell(Kind.ENROLLED, now(), line.port());
        return machine;
    }

    /** The line of a machine's receipt, which no other machine's has. */
    static String receiptLine(String machine) {
        return "Upgraded " + machine + ".";
    }

    void live() throws InterruptedException {
        for (long pause = 0; ; ) {
            try {
                report();
                poll();
                pause = 0;
            } catch (IOException e) {
                if (held) {
                    tell(Kind.CUT_OFF, now(), console().port());
                }
                held = false;
                failures++;
                pause = Math.clamp(2 * pause, 1000, LONGEST_PAUSE_MILLIS);
            }
            long spread = ThreadLocalRandom.current().nextLong(pause / 2, pause + 1);
            Thread.sleep(Math.max(spread, polledAt + SHORTEST_ROUND_MILLIS - now()));
        }
    }

    private void report() throws IOException {
        while (!unreported.isEmpty() && unreported.getFirst().endsAt() <= now()) {
            Upgrade upgrade = unreported.getFirst();
            version = upgrade.version();
            String receipt = "{\"operationId\":\"%s\",\"exitCode\":0,\"line\":\"%s\"}"
                    .formatted(upgrade.request(), receiptLine(id));
            call("machine/receipt", receipt, HttpLine.STALL_MILLIS, 404);
            unreported.removeFirst();
            tell(Kind.REPORTED, now(), upgrade.request());
        }
    }

    /** A poll is given up, and its connection with it, as soon as there is a receipt to send. */
    private void poll() throws IOException {
        polledAt = now();
        List<String> taken = unreported.stream()
                .map(upgrade -> '"' + upgrade.request() + '"')
                .toList();
        String status = status(version, "\"taken\":" + taken);
        long wait = unreported.isEmpty()
                ? HttpLine.STALL_MILLIS
                : unreported.getFirst().endsAt() - polledAt;
        Answer answer;
        try {
            answer = call("machine/poll", status, Math.clamp(wait, 1, HttpLine.STALL_MILLIS), 200);
        } catch (SocketTimeoutException e) {
            if (unreported.isEmpty()) {
                throw e;
            }
            return;
        }
        if (answer.status() == 200) {
            take(answer.body());
        }
        if (!held) {
            tell(Kind.HELD, polledAt, console().port());
        }
        held = true;
    }

    private void take(String request) {
        String requestId = field(request, "id");
        tell(Kind.OFFERED, now(), requestId);
        if (!ran.contains(requestId)) {
            ran.add(requestId);
            long endsAt = now() + ThreadLocalRandom.current().nextLong(800, 1200);
            unreported.add(new Upgrade(requestId, field(request, "version"), endsAt));
            tell(Kind.RAN, now(), requestId);
        }
    }

    /** Gives an answer of 204 or of the other status. A refusal that waiting cannot cure is a fault. */
    private Answer call(String route, String body, int waitMillis, int otherStatus) throws IOException {
        Answer answer = console().post(route, token, body, waitMillis);
        if (answer.status() == 429 || answer.status() >= 500) {
            console().close();
            throw new IOException("the console answered " + answer.status());
        }
        if (answer.status() != 204 && answer.status() != otherStatus) {
            throw new IllegalStateException(route + " by " + id + ": " + answer);
        }
        return answer;
    }

    private HttpLine console() {
        return consoles.get(failures % consoles.size());
    }

    private void tell(Kind kind, long at, Object subject) {
        events.accept(new MachineEvent(kind, id, at, subject.toString()));
    }

    /** Once one address has 14,000 connections to a port, Linux takes 3 ms to find a local port for each further one. */
    private static InetAddress anyLoopbackAddress() {
        ThreadLocalRandom random = ThreadLocalRandom.current();
        return InetAddress.ofLiteral("127.1.%d.%d".formatted(random.nextInt(256), random.nextInt(256)));
    }

    private static String status(String version, String more) {
        return "{\"version\":\"" + version + "\",\"platform\":\"linux-x64\"," + more + "}";
    }

    private static String field(String json, String name) {
        Matcher value = Pattern.compile('"' + name + "\"\\s*:\\s*\"([^\"]+)\"").matcher(json);
        if (!value.find()) {
            throw new IllegalStateException("a request has no " + name + ": " + json);
        }
        return value.group(1);
    }

    private static long now() {
        return System.currentTimeMillis();
    }
}
