package dev.keelson.bench;

import dev.keelson.bench.EchoDaemon.Note;
import dev.keelson.daemon.Home;
import dev.keelson.os.Disk;
import dev.keelson.supervisor.Client;
import dev.keelson.supervisor.Endpoint;
import dev.keelson.supervisor.Policy;
import dev.keelson.supervisor.Spawn;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** A typed call to a daemon in another process, beside a bare echo of as many bytes; and many clients at once. */
final class Calls {
    private static final int FRAME_BYTES = 100;
    private static final int TURNS = 100;
    private static final int PER_TURN = 2_000;
    private static final int CLIENTS = 1_000;
    private static final int PER_CLIENT = 100;

    private interface Trip {
        void make() throws IOException;
    }

    private Calls() {}

    static void measure() throws IOException, InterruptedException, ExecutionException {
        Path directory = Files.createTempDirectory("bench");
        Home home = Home.at("echo", directory.resolve("home"));
        List<String> daemon = List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                System.getProperty("java.class.path"),
                EchoDaemon.class.getName(),
                home.directory().toString());
        Endpoint endpoint = Endpoint.at(home, EchoDaemon.SURFACE)
                .spawnedBy(Spawn.of(daemon, Map.of()))
                .policy(Policy.refuseSkew());
        try {
            roundTrip(endpoint, home);
            crowd(endpoint);
        } finally {
            endpoint.stop();
            Disk.local().deleteTree(directory);
        }
    }

    private static void roundTrip(Endpoint endpoint, Home home) throws IOException {
        try (Client client = endpoint.connect();
                SocketChannel bare = SocketChannel.open(EchoDaemon.bare(home))) {
            ByteBuffer frame = ByteBuffer.allocateDirect(FRAME_BYTES);
            long[] calls = new long[TURNS * PER_TURN];
            long[] echoes = new long[calls.length];
            // The first pass warms both processes up, and is overwritten.
            for (int turn = 0; turn < 2 * TURNS; turn++) {
                time(() -> call(client, 7), calls, turn % TURNS);
                time(() -> echo(bare, frame), echoes, turn % TURNS);
            }
            double call = median(calls);
            double echo = median(echoes);
            System.out.printf(
                    "A call: %.1f us. A bare echo: %.1f us. Ratio: %.2f (target: 2).%n",
                    call / 1e3, echo / 1e3, call / echo);
        }
    }

    private static void crowd(Endpoint endpoint) throws IOException, InterruptedException, ExecutionException {
        List<Client> clients = new ArrayList<>();
        try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
            List<Callable<Integer>> work = new ArrayList<>();
            while (clients.size() < CLIENTS) {
                Client client = endpoint.connect();
                clients.add(client);
                work.add(() -> {
                    for (int i = 0; i < PER_CLIENT; i++) {
                        call(client, i);
                    }
                    return PER_CLIENT;
                });
            }
            long start = System.nanoTime();
            int answered = 0;
            for (Future<Integer> done : threads.invokeAll(work)) {
                answered += done.get();
            }
            System.out.printf(
                    "%,d connected clients: %,d calls answered in %.1f s.%n",
                    clients.size(), answered, (System.nanoTime() - start) / 1e9);
        } finally {
            clients.forEach(Client::close);
        }
    }

    private static void call(Client client, long id) throws IOException {
        Note note = new Note(id, "buy milk");
        if (!client.call(EchoDaemon.ECHO, note).equals(note)) {
            throw new IOException("a call got another's answer");
        }
    }

    private static void echo(SocketChannel bare, ByteBuffer frame) throws IOException {
        bare.write(frame.clear());
        for (frame.clear(); frame.hasRemaining(); ) {
            if (bare.read(frame) < 0) {
                throw new IOException("the echo has ended");
            }
        }
    }

    private static void time(Trip trip, long[] nanos, int turn) throws IOException {
        for (int i = turn * PER_TURN; i < (turn + 1) * PER_TURN; i++) {
            long start = System.nanoTime();
            trip.make();
            nanos[i] = System.nanoTime() - start;
        }
    }

    private static long median(long[] values) {
        Arrays.sort(values);
        return values[values.length / 2];
    }
}
