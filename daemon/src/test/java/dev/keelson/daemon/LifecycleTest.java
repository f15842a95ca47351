package dev.keelson.daemon;

import static dev.keelson.daemon.Line.DRAIN;
import static dev.keelson.daemon.Line.HELLO;
import static dev.keelson.daemon.Line.PING;
import static dev.keelson.daemon.Line.PONG;
import static dev.keelson.daemon.Line.defect;
import static dev.keelson.daemon.Line.request;
import static dev.keelson.daemon.Line.success;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.fail;

import dev.keelson.daemon.DaemonExit.Reason;
import dev.keelson.daemon.DaemonExit.ShutDown;
import dev.keelson.daemon.rendezvous.Sockets;
import dev.keelson.os.Clock;
import dev.keelson.os.Disk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LifecycleTest {
    private Home home;
    private DaemonSpec spec;

    @BeforeEach
    void prepare(@TempDir Path directory) {
        home = Sample.home(directory);
        spec = Sample.spec(home);
    }

    @Test
    void aSecondDaemonYieldsWithoutLoadingOrSaving() throws Exception {
        try (Running first = new Running(spec);
                Line client = first.dial()) {
            Action never = () -> fail("the loser touched the state");
            assertThat(Daemon.run(Sample.spec(home).onClaim(never).drainable(never)))
                    .isEqualTo(new DaemonExit.AlreadyRunning(
                            ProcessHandle.current().pid()));
            assertThat(client.send(PING).next()).isEqualTo(PONG);
        }
    }

    @Test
    void theRoutesAdvertisedAndTheRoutesHandledAreOneSet() {
        assertThatThrownBy(() -> Daemon.run(DaemonSpec.serving(home, Surface.of(new Contract(1, 0), Sample.ECHO))
                        .unanchored()))
                .hasMessage("advertised but not handled: echo");
        assertThatThrownBy(() -> Daemon.run(spec.handle(Route.call("extra", Void.class, Void.class), _ -> null)))
                .hasMessage("handled but not advertised: extra");
        assertThat(home.directory()).doesNotExist();
    }

    @Test
    void aDrainSavesOnceAndRepliesBeforeHangingUp() throws Exception {
        AtomicInteger saves = new AtomicInteger();
        try (Running daemon = new Running(spec.drainable(saves::incrementAndGet));
                Line client = daemon.dial()) {
            assertThat(client.call(DRAIN, null)).isEqualTo(success(0, "null"));
            assertThat(client.next()).isNull();
            assertThat(daemon.exit()).isEqualTo(new ShutDown(Reason.DRAINED));
            assertThat(saves).hasValue(1);
        }
    }

    @Test
    void aDrainThatIsRefusedOrFailsLeavesTheDaemonWhole() throws Exception {
        try (Running daemon = new Running(spec);
                Line client = daemon.dial()) {
            assertThat(client.call(DRAIN, null)).isEqualTo(defect(0, "sample is not drainable"));
            assertThat(client.call("pad", 1)).isEqualTo(success(0, "'x'"));
        }
        Running daemon = new Running(spec.drainable(() -> {
            throw new IOException("disk full");
        }));
        try (daemon;
                Line client = daemon.dial()) {
            assertThat(client.call(DRAIN, null)).isEqualTo(defect(0, "disk full"));
            assertThat(client.call("pad", 1)).isEqualTo(success(0, "'x'"));
        }
        assertThat(daemon.exit()).hasToString("shut down by a fault: disk full");
        assertThat(home.gate()).doesNotExist();
    }

    @Test
    void noCallIsAnsweredOnceSavingHasBegun() throws Exception {
        Semaphore began = new Semaphore(0);
        Semaphore finish = new Semaphore(0);
        Semaphore saved = new Semaphore(0);
        Route.Call<Void, Void> slow = Route.call("slow", Void.class, Void.class);
        DaemonSpec slowly = DaemonSpec.serving(home, Surface.of(new Contract(1, 0), slow, Sample.PAD))
                .unanchored()
                .timing(Sample.QUICK)
                .handle(Sample.PAD, _ -> "x")
                .handle(slow, _ -> {
                    began.release();
                    finish.acquire();
                    return null;
                })
                .drainable(() -> {
                    began.release();
                    saved.acquire();
                });
        try (Running daemon = new Running(slowly);
                Line writer = daemon.dial();
                Line drainer = daemon.dial()) {
            writer.send(request(1, "slow", null));
            began.acquire();
            drainer.send(request(1, DRAIN, null));
            began.acquire();
            finish.release();
            assertThat(writer.send(request(2, "pad", 1)).call(HELLO, null)).contains("stateRoot");
            saved.release();
            assertThat(drainer.next()).isEqualTo(success(1, "null"));
            assertThat(writer.next()).isNull();
        }
    }

    @Test
    void aStreamIsOnAVirtualThreadThatIsInterruptedWhenItsClientLeaves() throws Exception {
        CompletableFuture<Thread> ended = new CompletableFuture<>();
        DaemonSpec waiting = DaemonSpec.serving(home, Surface.of(new Contract(1, 0), Sample.COUNT))
                .unanchored()
                .handle(Sample.COUNT, (first, sink) -> {
                    try {
                        sink.send(first);
                        new Semaphore(0).acquire();
                    } finally {
                        ended.complete(Thread.currentThread());
                    }
                });
        try (Running daemon = new Running(waiting)) {
            try (Line client = daemon.dial()) {
                client.call("count", 1);
            }
            assertThat(ended.get().isVirtual()).isTrue();
        }
    }

    @Test
    void aClientThatNeverReadsCostsOnlyItsConnection() throws Exception {
        Duration brief = Duration.ofMillis(200);
        try (Running daemon = new Running(spec.timing(new Timing(brief, brief, brief, brief)));
                Line deaf = daemon.dial();
                Line client = daemon.dial()) {
            deaf.send(request(1, "pad", 4 << 20));
            assertThat(client.call("pad", 1)).isEqualTo(success(0, "'x'"));
            assertThatThrownBy(() -> deaf.send(PING.repeat(1 << 20))).isInstanceOf(IOException.class);
            assertThat(client.call("pad", 1)).isEqualTo(success(0, "'x'"));
        }
    }

    @Test
    void anIdleDaemonStaysOnlyWhileAClientIsConnected() throws Exception {
        try (Running daemon = new Running(spec.lifetime(Lifetime.idleFor(Duration.ofMillis(500))))) {
            try (Line _ = daemon.dial()) {
                assertThat(Clock.system().await(Duration.ofMillis(700), daemon::hasEnded))
                        .isFalse();
            }
            assertThat(daemon.exit()).isEqualTo(new ShutDown(Reason.IDLE));
        }
    }

    @Test
    void aDaemonIsReapedWithItsAnchor() throws Exception {
        try (Running daemon = new Running(spec)) {
            Disk.local().deleteTree(home.directory());
            assertThat(daemon.exit()).isEqualTo(new ShutDown(Reason.ANCHOR_GONE));
            assertThat(home.directory()).doesNotExist();
        }
    }

    @Test
    void aSocketThatHasBeenReplacedIsNotRemoved() throws Exception {
        try (Running daemon = new Running(spec)) {
            Files.delete(home.socket());
            try (var _ = Sockets.bind(home.socket())) {
                daemon.close();
                assertThat(Sockets.accepts(home.socket())).isTrue();
            }
        }
    }

    @Test
    void theApplicationCanStopItsDaemonOrFaultIt() {
        assertThat(Daemon.run(spec.stoppedBy(CompletableFuture.completedFuture(true))))
                .isEqualTo(new ShutDown(Reason.REQUESTED));
        IOException fault = new IOException();
        DaemonExit exit = Daemon.run(spec.stoppedBy(CompletableFuture.failedFuture(fault)));
        assertThat(exit).isEqualTo(new DaemonExit.Faulted(fault));
        assertThat(exit.code()).isOne();
    }
}
