package dev.keelson.daemon;

import static dev.keelson.daemon.Line.PING;
import static dev.keelson.daemon.Line.PONG;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.keelson.daemon.rendezvous.Anchor;
import dev.keelson.os.Clock;
import dev.keelson.os.Processes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HomeTest {
    @TempDir
    Path directory;

    @Test
    void aHomeFollowsTheEnvironment() throws IOException {
        Map<String, String> environment = Map.of("HOME", "/h", "XDG_RUNTIME_DIR", "/r");
        assertThat(Home.persistent("app", environment).instance("two").gate())
                .hasToString("/h/.local/state/app-two/app.pid");
        assertThat(Home.runtime("app", environment).socket()).hasToString("/r/app/app.sock");
        assertThat(Home.runtime("app", Map.of("XDG_RUNTIME_DIR", "")))
                .hasToString("/tmp/app-" + Processes.local().self().user());
        assertThatThrownBy(() -> Home.persistent("app", Map.of())).hasMessageContaining("HOME");
        assertThatThrownBy(() -> Home.persistent("../app", environment)).hasMessageContaining("not a name");
    }

    @Test
    void aHomeIsPrivateOrRefused() throws IOException {
        Home home = Sample.home(directory);
        home.create();
        assertThat(Files.getPosixFilePermissions(home.directory()))
                .isEqualTo(PosixFilePermissions.fromString("rwx------"));

        Home link = Home.at("sample", Files.createSymbolicLink(directory.resolve("link"), home.directory()));
        assertThatThrownBy(link::create).hasMessageContaining("it is a link");

        Files.setPosixFilePermissions(home.directory(), PosixFilePermissions.fromString("rwxr-x---"));
        assertThat(Daemon.run(Sample.spec(home)).toString()).contains("could not serve", "open to others");
        assertThat(home.directory()).isEmptyDirectory();
    }

    @ParameterizedTest
    @ValueSource(ints = {94, 95, 150})
    void aDeepHomeServesByAnyPathThatLeadsToIt(int bytes) throws Exception {
        Path deep = directory.toRealPath();
        deep = Files.createDirectory(
                deep.resolve("d".repeat(bytes - deep.toString().length() - "//home".length())));
        Home home = Sample.home(deep);
        Home alias = Sample.home(Files.createSymbolicLink(directory.resolve("alias"), deep));
        assertThat(home.socket().startsWith(deep)).isEqualTo(bytes + "/sample.sock".length() <= 106);

        try (Running _ = new Running(Sample.spec(home));
                Line client = new Line(alias)) {
            assertThat(client.send(PING).next()).isEqualTo(PONG);
        }
        assertThat(home.socket()).doesNotExist();
    }

    @Test
    void onlyEnoentTwiceRunningProvesAnAnchorGone() throws IOException {
        assertThat(Anchor.isGone(directory.resolve("a/b"))).isTrue();
        assertThat(Anchor.isGone(Files.createFile(directory.resolve("file")).resolve("a/b")))
                .isFalse();
        assertThat(Anchor.isGone(Files.createSymbolicLink(directory.resolve("loop"), Path.of("loop"))))
                .isFalse();

        Path anchor = directory.resolve("anchor");
        Clock.Condition gone = Triggers.goneTwice(anchor);
        assertThat(gone.holds()).isFalse();
        Files.createDirectory(anchor);
        assertThat(gone.holds()).isFalse();
        Files.delete(anchor);
        assertThat(List.of(gone.holds(), gone.holds())).containsExactly(false, true);
    }
}
