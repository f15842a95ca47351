package dev.keelson.daemon;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.keelson.daemon.rendezvous.Gate;
import dev.keelson.daemon.rendezvous.Holder;
import dev.keelson.daemon.rendezvous.Reading;
import dev.keelson.daemon.rendezvous.Sockets;
import dev.keelson.os.ProcessId;
import dev.keelson.os.Processes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GateTest {
    private static final Holder NONE = new Holder.None();

    @RegisterExtension
    final Children children = new Children();

    private Home home;
    private Gate gate;
    private Process other;
    private ProcessId otherId;

    @BeforeEach
    void prepare(@TempDir Path directory) throws IOException {
        home = Sample.home(directory);
        home.create();
        gate = new Gate(home, Processes.local());
        other = children.run("cat");
        otherId = Processes.local().find(other.pid()).orElseThrow().id();
    }

    @Test
    void theSampleIsReadAndWhatIsWrittenHasItsForm() throws IOException {
        Files.copy(Path.of("src/test/resources/samples/notes.pid"), home.gate());
        assertThat(gate.read())
                .isEqualTo(new Reading.Present(
                        4242,
                        Optional.of(1767225600120000L),
                        Optional.of("5f0c1c0e-7a54-4d2b-9d0a-3b1e6a7c8d90/81234")));

        assertThat(gate.claim()).isEqualTo(NONE);
        assertThat(Files.readString(home.gate()))
                .matches(ProcessHandle.current().pid() + "\t\\d{16}\tstart=[-0-9a-f]{36}/\\d+\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "0", "-1\t5", "12\tsoon", "\0\0\0"})
    void aMalformedGateIsStale(String text) throws IOException {
        Files.writeString(home.gate(), text);
        assertThat(gate.read()).isEqualTo(new Reading.Malformed());
        assertThat(gate.claim()).isEqualTo(NONE);
    }

    @Test
    void aLiveHolderKeepsItsGateThoughTheClockHasStepped() throws IOException {
        Files.writeString(home.gate(), other.pid() + "\t5\tstart=" + otherId.start() + "\tlater field\n");
        gate.release();
        assertThat(gate.claim()).isEqualTo(new Holder.Proven(otherId));
    }

    @Test
    void aStartTimeAloneProvesAHolder() throws IOException {
        long micros = other.info().startInstant().orElseThrow().toEpochMilli() * 1000;
        Files.writeString(home.gate(), other.pid() + "\t" + micros + "\tunknown field\r\n");
        assertThat(gate.holder()).isEqualTo(new Holder.Proven(otherId));
    }

    @ParameterizedTest
    @ValueSource(strings = {"\t5", "\t5\tstart=another-boot/1"})
    void aPidThatIsNowSomeoneElsesIsReclaimedAndNeverSignalled(String start) throws Exception {
        Files.writeString(home.gate(), other.pid() + start);
        new Running(Sample.spec(home)).close();
        assertThat(other.isAlive()).isTrue();
    }

    @Test
    void aPidAloneCountsOnlyAsFarAsTheSocketBearsItOut() throws IOException {
        Holder unproven = new Holder.Unproven(other.pid());
        Files.writeString(home.gate(), other.pid() + "\n");
        assertThat(gate.holder()).isEqualTo(NONE);
        assertThat(gate.claim()).isEqualTo(unproven);
        try (var _ = Sockets.bind(home.socket())) {
            assertThat(gate.holder()).isEqualTo(unproven);
            assertThat(gate.claim()).isEqualTo(unproven);
        }
        assertThat(gate.claim()).isEqualTo(NONE);
    }

    @Test
    void anUnreadableGateIsAnErrorAndIsLeftAlone() throws IOException {
        Files.createDirectory(home.gate());
        assertThatThrownBy(gate::holder).isInstanceOf(IOException.class);
        assertThat(Daemon.run(Sample.spec(home))).isInstanceOf(DaemonExit.CouldNotServe.class);
        assertThat(home.gate()).isDirectory();
    }

    @Test
    void bindingClearsOnlyASocketThatRefuses() throws Exception {
        try (var _ = Sockets.bind(home.socket())) {
            assertThat(Daemon.run(Sample.spec(home)).toString()).contains("does not hold the gate");
            assertThat(Sockets.accepts(home.socket())).isTrue();
        }
        new Running(Sample.spec(home)).close();

        Files.writeString(home.socket(), "precious");
        assertThat(Daemon.run(Sample.spec(home)).toString()).contains("is not a socket");
        assertThat(home.socket()).hasContent("precious");
        assertThat(gate.read()).isEqualTo(new Reading.Absent());
    }
}
