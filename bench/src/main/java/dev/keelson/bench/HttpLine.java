package dev.keelson.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keelson.json.Json;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One thread's HTTP/1.1 connection to a port on loopback, kept between calls and opened again when needed. It costs far
 * less than {@code java.net.http}, which matters because the callers share their processors with what they measure.
 */
final class HttpLine implements AutoCloseable {
    /** How long the agent waits for an answer. */
    static final int STALL_MILLIS = 40_000;

    /** The server may have closed a connection that was unused for longer. */
    private static final long KEEP_MILLIS = 5_000;

    /** @param headers by their names in lower case */
    record Answer(int status, Map<String, String> headers, String body) {
        Json json() throws IOException {
            return Json.parse(body.getBytes(UTF_8));
        }

        Answer require(int expected) throws IOException {
            if (status != expected) {
                throw new IOException("the console answered " + status + " and not " + expected + ": " + body);
            }
            return this;
        }
    }

    private final InetAddress source;
    private final int port;
    private @Nullable Socket socket;
    private long usedAt;

    HttpLine(int port) {
        this(InetAddress.getLoopbackAddress(), port);
    }

    HttpLine(InetAddress source, int port) {
        this.source = source;
        this.port = port;
    }

    int port() {
        return port;
    }

    Answer get(String path, String header) throws IOException {
        return call("GET " + path, header, "", STALL_MILLIS);
    }

    /** Posts to a route of the API. */
    Answer post(String route, String token, String json, int waitMillis) throws IOException {
        String headers = bearer(token) + "\r\nContent-Type: application/json";
        return call("POST /api/v1/" + route, headers, json, waitMillis);
    }

    Answer submit(String path, String form) throws IOException {
        return call("POST " + path, "Content-Type: application/x-www-form-urlencoded", form, STALL_MILLIS);
    }

    static String bearer(String token) {
        return "Authorization: Bearer " + token;
    }

    @Override
    public void close() throws IOException {
        Socket open = socket;
        socket = null;
        if (open != null) {
            open.close();
        }
    }

    private Answer call(String start, String headers, String body, int waitMillis) throws IOException {
        String request = start + " HTTP/1.1\r\nHost: 127.0.0.1:" + port + "\r\n" + headers + "\r\nContent-Length: "
                + body.getBytes(UTF_8).length + "\r\n\r\n" + body;
        try {
            Socket open = connected();
            open.setSoTimeout(waitMillis);
            open.getOutputStream().write(request.getBytes(UTF_8));
            Answer answer = read(new BufferedInputStream(open.getInputStream(), 512));
            usedAt = System.currentTimeMillis();
            if ("close".equalsIgnoreCase(answer.headers().get("connection"))) {
                close();
            }
            return answer;
        } catch (IOException e) {
            close();
            throw e;
        }
    }

    private Socket connected() throws IOException {
        if (socket != null && System.currentTimeMillis() - usedAt < KEEP_MILLIS) {
            return socket;
        }
        close();
        Socket fresh = new Socket(Proxy.NO_PROXY);
        socket = fresh;
        fresh.bind(new InetSocketAddress(source, 0));
        fresh.connect(new InetSocketAddress(InetAddress.getLoopbackAddress(), port), STALL_MILLIS);
        return fresh;
    }

    private static Answer read(InputStream in) throws IOException {
        int status = Integer.parseInt(line(in).substring(9, 12));
        Map<String, String> headers = new HashMap<>();
        for (String header = line(in); !header.isEmpty(); header = line(in)) {
            int colon = header.indexOf(':');
            headers.put(
                    header.substring(0, colon).toLowerCase(Locale.ROOT),
                    header.substring(colon + 1).strip());
        }
        return new Answer(status, headers, status == 204 ? "" : new String(body(in, headers), UTF_8));
    }

    private static byte[] body(InputStream in, Map<String, String> headers) throws IOException {
        String length = headers.get("content-length");
        if (length != null) {
            return exactly(in, Integer.parseInt(length));
        }
        if (!headers.containsKey("transfer-encoding")) {
            return in.readAllBytes();
        }
        ByteArrayOutputStream chunks = new ByteArrayOutputStream();
        int size;
        do {
            size = Integer.parseInt(line(in), 16);
            chunks.write(exactly(in, size));
            line(in);
        } while (size > 0);
        return chunks.toByteArray();
    }

    private static byte[] exactly(InputStream in, int length) throws IOException {
        byte[] bytes = new byte[length];
        if (in.readNBytes(bytes, 0, length) < length) {
            throw new EOFException("the answer was cut short");
        }
        return bytes;
    }

    private static String line(InputStream in) throws IOException {
        StringBuilder line = new StringBuilder();
        for (int next = in.read(); next != '\n'; next = in.read()) {
            if (next < 0) {
                throw new EOFException("the console closed the connection");
            }
            line.append((char) next);
        }
        return line.toString().strip();
    }
}
