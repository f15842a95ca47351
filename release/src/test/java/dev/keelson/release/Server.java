package dev.keelson.release;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.net.ssl.SSLServerSocket;

/** HTTP on loopback, by hand, so that it can misbehave. Each connection gets the next reply, and the last repeats. */
final class Server implements AutoCloseable {
    @FunctionalInterface
    interface Reply {
        void send(String request, Socket socket) throws IOException;
    }

    final List<String> requests = new CopyOnWriteArrayList<>();
    private final ServerSocket listener;

    Server(Reply... replies) throws IOException {
        this(new ServerSocket(), replies);
    }

    Server(ServerSocket unbound, Reply... replies) throws IOException {
        listener = unbound;
        listener.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
        Thread.ofPlatform().daemon().start(() -> {
            while (!listener.isClosed()) {
                try (Socket socket = listener.accept()) {
                    String request = head(socket.getInputStream());
                    requests.add(request);
                    replies[Math.min(requests.size(), replies.length) - 1].send(request, socket);
                } catch (IOException e) {
                    // A client that hangs up is part of these tests.
                }
            }
        });
    }

    static Reply status(int status, String... headers) {
        return (_, socket) -> start(socket, status, "Content-Length: 0", String.join("\r\n", headers));
    }

    static Reply file(byte[] content) {
        return upTo(content.length, content);
    }

    /** Honours a range, promises the rest of the file, and hangs up at {@code end}. */
    static Reply upTo(int end, byte[] content) {
        return (request, socket) -> {
            Matcher range = Pattern.compile("Range: bytes=(\\d+)-").matcher(request);
            int from = range.find() ? Integer.parseInt(range.group(1)) : 0;
            String part = "Content-Range: bytes %d-%d/%d".formatted(from, content.length - 1, content.length);
            start(socket, from == 0 ? 200 : 206, "Content-Length: " + (content.length - from), from == 0 ? "" : part);
            socket.getOutputStream().write(content, from, end - from);
        };
    }

    static Reply ignoringRange(Reply reply) {
        return (_, socket) -> reply.send("", socket);
    }

    static Reply thenSilent(Reply reply) {
        return (request, socket) -> {
            reply.send(request, socket);
            socket.getInputStream().readAllBytes();
        };
    }

    static void start(Socket socket, int status, String... headers) throws IOException {
        String head = "HTTP/1.1 " + status + " X\r\nConnection: close\r\n" + String.join("\r\n", headers);
        socket.getOutputStream().write((head.strip() + "\r\n\r\n").getBytes(UTF_8));
    }

    private static String head(InputStream in) throws IOException {
        StringBuilder head = new StringBuilder();
        while (head.indexOf("\r\n\r\n") < 0) {
            int next = in.read();
            if (next < 0) {
                throw new EOFException();
            }
            head.append((char) next);
        }
        return head.toString();
    }

    int port() {
        return listener.getLocalPort();
    }

    URI url() {
        return URI.create((listener instanceof SSLServerSocket ? "https" : "http") + "://127.0.0.1:" + port());
    }

    @Override
    public void close() throws IOException {
        listener.close();
    }
}
