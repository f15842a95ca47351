package dev.keelson.bench;

import dev.keelson.daemon.Contract;
import dev.keelson.daemon.DaemonProcess;
import dev.keelson.daemon.DaemonSpec;
import dev.keelson.daemon.Home;
import dev.keelson.daemon.Route;
import dev.keelson.daemon.Surface;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;

/** One process that echoes in two ways: as a daemon's route, and as bytes on a bare socket beside it. */
final class EchoDaemon {
    record Note(long id, String text) {}

    static final Route.Call<Note, Note> ECHO = Route.call("echo", Note.class, Note.class);
    static final Surface SURFACE = Surface.of(new Contract(1, 0), ECHO);

    private EchoDaemon() {}

    static UnixDomainSocketAddress bare(Home home) {
        return UnixDomainSocketAddress.of(home.directory().resolve("bare.sock"));
    }

    public static void main(String[] arguments) {
        Home home = Home.at("echo", Path.of(arguments[0]));
        DaemonProcess.main(_ -> DaemonSpec.serving(home, SURFACE)
                .anchoredTo(home.directory())
                .onClaim(() -> {
                    ServerSocketChannel listener = ServerSocketChannel.open(StandardProtocolFamily.UNIX)
                            .bind(bare(home));
                    new Thread(() -> echo(listener)).start();
                })
                .handle(ECHO, note -> note));
    }

    private static void echo(ServerSocketChannel listener) {
        ByteBuffer buffer = ByteBuffer.allocateDirect(4096);
        try (SocketChannel peer = listener.accept()) {
            while (peer.read(buffer.clear()) > 0) {
                peer.write(buffer.flip());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
