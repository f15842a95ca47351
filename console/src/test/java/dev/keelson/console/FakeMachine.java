package dev.keelson.console;

import dev.keelson.console.fleet.Order;
import dev.keelson.console.fleet.Status;
import dev.keelson.json.Json;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A machine that calls as the manual says, and whose owner and luck a test decides. */
final class FakeMachine {
    final String id;
    final String name;

    /** Each request that it has run, in order. */
    final List<Order> ran = new ArrayList<>();

    String version = "1.0.0";
    String platform = "linux-x64";
    boolean alive = true;
    boolean running = true;
    Optional<Boolean> pinned = Optional.of(false);
    Optional<String> channel = Optional.empty();

    /** The request that it has yet to report. */
    Order current;

    Instant heardAt;
    private final StoreCases console;

    FakeMachine(StoreCases console, String name, String group) {
        this.console = console;
        this.name = name;
        this.id = console.enrol(name, group, status());
        this.heardAt = console.now;
    }

    Status status() {
        return new Status(StoreCases.version(version), platform, running, pinned, channel);
    }

    Set<String> taken() {
        return current == null ? Set.of() : Set.of(current.id());
    }

    /** Like the installer, it does one thing at a time, and no id twice. */
    boolean take(Order order) {
        boolean fresh = current == null && !ran.contains(order);
        if (fresh) {
            current = order;
            ran.add(order);
        }
        return fresh;
    }

    void succeed() {
        version = current.version();
        end(0, "promoted", "Upgraded. It is running.");
    }

    void fail() {
        end(1, "not_ready", "You are back on " + version + ", and it is running.");
    }

    void end(int exitCode, String code, String line) {
        console.report(
                id,
                new Json()
                        .put("operationId", current.id())
                        .put("exitCode", exitCode)
                        .put("code", code)
                        .put("line", line));
        current = null;
    }

    @Override
    public String toString() {
        return name;
    }
}
