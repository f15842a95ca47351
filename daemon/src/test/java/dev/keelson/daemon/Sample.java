package dev.keelson.daemon;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Semaphore;

/** The daemon that the tests serve, in their own process or in another. */
final class Sample {
    record Note(String text, Optional<Integer> stars) {}

    record Full(int limit) {}

    static final Route.Call<Note, Note> ECHO = Route.call("echo", Note.class, Note.class);
    static final Route.Call<Integer, Void> SLEEP = Route.call("sleep", Integer.class, Void.class);
    static final Route.Call<Integer, String> PAD = Route.call("pad", Integer.class, String.class);
    static final Route.Call<String, Void> REFUSE =
            Route.call("refuse", String.class, Void.class).failing(Full.class);
    static final Route.Stream<Integer, Integer> COUNT = Route.stream("count", Integer.class, Integer.class);
    static final Surface SURFACE = Surface.of(new Contract(3, 2), ECHO, SLEEP, PAD, REFUSE, COUNT);

    static final Timing QUICK =
            new Timing(Duration.ofMillis(20), Duration.ofMillis(200), Duration.ofMillis(100), Duration.ofSeconds(30));

    private Sample() {}

    static Home home(Path directory) {
        return Home.at("sample", directory.resolve("home"));
    }

    static DaemonSpec spec(Home home) {
        return DaemonSpec.serving(home, SURFACE)
                .anchoredTo(home.directory())
                .version("2.3.0")
                .build(new Build(new BuildId("b"), "c"))
                .timing(QUICK)
                .handle(ECHO, note -> note)
                .handle(PAD, length -> "x".repeat(length))
                .handle(SLEEP, millis -> {
                    Thread.sleep(millis);
                    return null;
                })
                .handle(REFUSE, how -> {
                    switch (how) {
                        case "declared" -> throw new Failure(new Full(7));
                        case "undeclared" -> throw new Failure(new Contract(1, 1));
                        case "interrupted" -> Thread.currentThread().interrupt();
                        default -> {}
                    }
                    throw new StackOverflowError(how);
                })
                .handle(COUNT, (last, sink) -> {
                    for (int i = 1; i <= last; i++) {
                        sink.send(i);
                    }
                });
    }

    /** It leaves a thread that would keep any JVM alive, and saves only once its input has a line or has ended. */
    public static void main(String[] arguments) {
        DaemonProcess.main(resources -> {
            Home home = home(Path.of(arguments[0]));
            new Thread(new Semaphore(0)::acquireUninterruptibly).start();
            resources.own(() -> report("closed", home));
            return spec(home)
                    .timing(new Timing(QUICK.anchorPoll(), Duration.ofMillis(600), QUICK.grace(), QUICK.stall()))
                    .lifetime(Lifetime.forever().unlessBound("SAMPLE", System.getenv()))
                    .onReady(() -> System.out.println("ready"))
                    .drainable(() -> {
                        report("saving", home);
                        System.in.read();
                    });
        });
    }

    private static void report(String step, Home home) {
        System.out.printf(
                "%s socket=%s gate=%s%n",
                step, home.socket().toFile().exists(), home.gate().toFile().exists());
    }
}
