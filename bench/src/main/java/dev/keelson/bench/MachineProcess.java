package dev.keelson.bench;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.function.Consumer;

/** A process that enrols a share of the simulated machines and runs each on a virtual thread, until its input ends. */
record MachineProcess(String name, int machines, String enrolment, List<Integer> ports, Consumer<MachineEvent> events) {
    /** An even number, so that each console enrols half. */
    private static final int ENROLLERS = 8;

    /** Takes a name, the number of machines, an enrolment token and the two consoles' ports. */
    public static void main(String[] arguments) throws IOException {
        Thread.setDefaultUncaughtExceptionHandler((_, fault) -> {
            fault.printStackTrace();
            Runtime.getRuntime().halt(1);
        });
        MachineProcess process = new MachineProcess(
                arguments[0],
                Integer.parseInt(arguments[1]),
                arguments[2],
                List.of(Integer.valueOf(arguments[3]), Integer.valueOf(arguments[4])),
                event -> System.out.println(event.line()));
        for (int i = 0; i < ENROLLERS; i++) {
            int first = i;
            Thread.startVirtualThread(() -> process.enrolFrom(first));
        }
        System.in.transferTo(OutputStream.nullOutputStream());
    }

    private void enrolFrom(int first) {
        List<Integer> order = first % 2 == 0 ? ports : ports.reversed();
        try (HttpLine line = new HttpLine(order.getFirst())) {
            for (int i = first; i < machines; i += ENROLLERS) {
                SimulatedMachine machine = SimulatedMachine.enrol(line, enrolment, name + "-" + i, order, events);
                long phase = SimulatedMachine.HOLD_MILLIS * i / machines;
                Thread.startVirtualThread(() -> live(machine, phase));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Each machine begins at its own point of the hold, so the polls are evenly spread however fast they enrolled. */
    private static void live(SimulatedMachine machine, long phase) {
        try {
            Thread.sleep(Math.floorMod(phase - System.currentTimeMillis(), SimulatedMachine.HOLD_MILLIS));
            machine.live();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
