package dev.keelson.transaction;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.keelson.fakedisk.Effect;
import dev.keelson.fakedisk.FakeDisk;
import dev.keelson.fakedisk.Hook;
import dev.keelson.os.Disk;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A host with one service, whose command is a link on a fake disk. It fails the test if two releases ever run. */
final class Machine implements Host {
    static final Slot OLD = new Slot("2.2.1", "a");
    static final Slot NEW = new Slot("2.3.0", "b");
    static final Answer RUNNING = new Answer(true, "detached", "71");
    static final Cause INTERRUPTED = new Cause("interrupted", "it was cut short");

    static final Path STATE = Path.of("/home/state");
    static final Path REPAIR = STATE.resolve("repair");
    static final Path RECORDS = STATE.resolve("transaction");
    static final Path JOURNAL = RECORDS.resolve("journal");
    static final Path STABLE = RECORDS.resolve("stable");
    private static final Path COMMAND = Path.of("/bin/notes");

    final FakeDisk disk;
    final Set<Slot> running = new HashSet<>();

    /** Releases that start, and fail their readback. */
    final Set<Slot> flawed = new HashSet<>();

    final Set<Slot> passedReadback = new HashSet<>();
    final List<String> calls = new ArrayList<>();

    /** Every result that the caller has been given. */
    final List<Result> told = new ArrayList<>();

    /** Whether the last power cut took a service down, with nothing to start it again. */
    boolean lostToPower;

    String complaint = "it does not answer";
    Answer startedAs = Answer.STOPPED;

    private Machine(FakeDisk disk) {
        this.disk = disk;
    }

    /** With the old release installed, durably. */
    static Machine installed(boolean running) throws IOException {
        Machine machine = new Machine(new FakeDisk());
        machine.disk.ensureDirectory(STATE, Disk.PRIVATE_DIRECTORY);
        machine.disk.ensureDirectory(COMMAND.getParent(), 0755);
        machine.activate(OLD);
        try (Transaction transaction = machine.open()) {
            transaction.seed(OLD);
        }
        if (running) {
            machine.running.add(OLD);
        }
        machine.calls.clear();
        return machine;
    }

    Machine copy() {
        Machine copy = new Machine(disk.copy());
        copy.running.addAll(running);
        copy.flawed.addAll(flawed);
        copy.passedReadback.addAll(passedReadback);
        copy.told.addAll(told);
        copy.lostToPower = lostToPower;
        return copy;
    }

    Transaction open() throws IOException {
        return Transaction.open(disk, STATE).orElseThrow();
    }

    State state() throws IOException {
        try (Transaction transaction = open()) {
            return transaction.state();
        }
    }

    Result upgrade(Slot candidate) throws IOException {
        try (Transaction transaction = open()) {
            told.add(transaction.upgrade(candidate, answer(), this));
            return told.getLast();
        }
    }

    Optional<Result> settle() throws IOException {
        try (Transaction transaction = open()) {
            Optional<Result> result = transaction.settle(this);
            result.ifPresent(told::add);
            return result;
        }
    }

    void acknowledge() throws IOException {
        try (Transaction transaction = open()) {
            transaction.acknowledge();
        }
    }

    boolean repair(Slot replacement) throws IOException {
        try (Transaction transaction = open()) {
            return transaction.repair(replacement, List.copyOf(running), answer(), this);
        }
    }

    void cutPower(long seed, boolean restarts) throws IOException {
        disk.cutPower(seed);
        if (!running.isEmpty()) {
            running.clear();
            lostToPower = !restarts;
            if (restarts) {
                running.add(active());
            }
        }
    }

    void put(Path file, String content) throws IOException {
        disk.replace(file, content.getBytes(UTF_8), Disk.PRIVATE_FILE);
    }

    String text(Path file) throws IOException {
        return new String(disk.read(file).orElse(new byte[0]), UTF_8);
    }

    Slot active() throws IOException {
        Path target = disk.readLink(COMMAND);
        return new Slot(target.getParent().toString(), target.getFileName().toString());
    }

    void assertSettledOn(Slot slot, boolean serving) throws IOException {
        assertThat(state()).isEqualTo(new State.Stable(slot));
        assertThat(active()).isEqualTo(slot);
        assertThat(running).isEqualTo(serving ? Set.of(slot) : Set.of());
    }

    @Override
    public Answer observe(Slot slot) {
        return running.contains(slot) ? RUNNING : Answer.STOPPED;
    }

    @Override
    public void stop(Slot slot) throws IOException {
        call("stop", slot, () -> running.remove(slot));
    }

    @Override
    public void activate(Slot slot) throws IOException {
        calls.add("activate " + slot.release());
        disk.replaceWithLink(COMMAND, Path.of(slot.version(), slot.release()));
    }

    @Override
    public void start(Slot slot, Answer before) throws IOException {
        call("start", slot, () -> {
            startedAs = before;
            lostToPower = false;
            running.add(slot);
            assertThat(running).as("releases that run at once").hasSize(1);
        });
    }

    @Override
    public void readBack(Slot slot, Answer before) throws IOException {
        call("readBack", slot, () -> {
            if (flawed.contains(slot) || (before.running() && !running.contains(slot))) {
                throw new IOException(complaint);
            }
            passedReadback.add(slot);
        });
    }

    @Override
    public Cause explain(Optional<IOException> failure) {
        return failure.map(e -> new Cause("failed", e.getMessage())).orElse(INTERRUPTED);
    }

    private Answer answer() {
        return running.isEmpty() ? Answer.STOPPED : RUNNING;
    }

    private void call(String name, Slot slot, Hook.Step step) throws IOException {
        calls.add(name + " " + slot.release());
        disk.perform(Effect.Kind.OTHER, Path.of(calls.getLast()), step);
    }
}
