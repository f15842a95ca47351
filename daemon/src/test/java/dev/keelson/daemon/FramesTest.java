package dev.keelson.daemon;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.keelson.daemon.wire.Frame;
import dev.keelson.daemon.wire.Hello;
import dev.keelson.daemon.wire.Link;
import dev.keelson.daemon.wire.Outcome;
import dev.keelson.daemon.wire.Payload;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FramesTest {
    @Test
    void everyFrameReadsAsItWasWritten(@TempDir Path directory) throws IOException {
        Payload id = Payload.of(3L);
        List<Frame> frames = List.of(
                new Frame.Request(id, "echo", Payload.of(new Sample.Note("a\nb", Optional.of(2)))),
                new Frame.Chunk(id, List.of(Payload.of("a"), Payload.NULL)),
                new Frame.Ack(id),
                new Frame.Interrupt(Payload.of("3")),
                new Frame.Exit(id, new Outcome.Success(Payload.NULL)),
                new Frame.Exit(id, Outcome.Fail.of(new Sample.Full(1))),
                new Frame.Exit(id, new Outcome.Die("Unknown request tag: from a handler")),
                new Frame.Exit(id, new Outcome.UnknownRoute("nope")),
                new Frame.Exit(id, new Outcome.Interrupted()),
                new Frame.Defect("why"),
                new Frame.Ping(),
                new Frame.Pong());
        Path file = Files.createFile(directory.resolve("frames"));
        try (Link out = new Link(Files.newByteChannel(file, StandardOpenOption.WRITE));
                Link in = new Link(Files.newByteChannel(file))) {
            for (Frame frame : frames) {
                out.write(frame);
                assertThat(in.read()).contains(frame);
            }
            assertThat(in.read()).isEmpty();
        }
    }

    @Test
    void aFailureIsReadByTheRouteThatDeclaresIt() throws IOException {
        Outcome.Fail fail = Outcome.Fail.of(new Sample.Full(1));
        assertThat(fail.declaredBy(Sample.REFUSE)).contains(new Sample.Full(1));
        assertThat(fail.declaredBy(Sample.ECHO)).isEmpty();
    }

    @Test
    void aHelloWithHalfAnIdentityIsRejected() throws IOException {
        assertThat(hello(Map.of()).build()).isEqualTo(Build.UNKNOWN);
        assertThat(hello(Map.of("commit", "", "buildId", "")).build()).isEqualTo(Build.UNKNOWN);
        assertThat(hello(Map.of("commit", "c", "buildId", "b")).build().commit())
                .isEqualTo("c");
        for (var half : List.of(Map.of("commit", "c"), Map.of("buildId", ""), Map.of("commit", "", "buildId", "b"))) {
            assertThatThrownBy(() -> hello(half)).hasMessageContaining("both absent, both empty or both set");
        }
    }

    private static Hello hello(Map<String, String> identity) throws IOException {
        Map<String, Object> fields = new HashMap<>(identity);
        fields.putAll(Map.of("stateRoot", "/s", "surfaceVersion", "3.2", "controlCoreVersion", "1.0", "startedAt", 42));
        return Payload.of(fields).as(Hello.class);
    }
}
