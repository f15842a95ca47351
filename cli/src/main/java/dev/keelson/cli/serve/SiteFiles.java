package dev.keelson.cli.serve;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;

/** Answers GET and HEAD with the files of one flat folder. */
record SiteFiles(Path site) implements HttpHandler {
    private static final Pattern NAME = Pattern.compile("/[A-Za-z0-9_-][A-Za-z0-9._+-]*");
    private static final long NO_BODY = -1;

    @Override
    public void handle(HttpExchange exchange) throws IOException {
        try (exchange) {
            String path = String.valueOf(exchange.getRequestURI().getPath());
            if (!exchange.getRequestMethod().matches("GET|HEAD")) {
                exchange.getResponseHeaders().set("Allow", "GET, HEAD");
                exchange.sendResponseHeaders(405, NO_BODY);
            } else if (!NAME.matcher(path).matches() || !Files.isRegularFile(site.resolve(path.substring(1)))) {
                exchange.sendResponseHeaders(404, NO_BODY);
            } else {
                // Size and bytes come from one open file, because a release may replace it at any moment.
                try (FileChannel file = FileChannel.open(site.resolve(path.substring(1)))) {
                    exchange.getResponseHeaders().set("Content-Type", contentType(path));
                    send(exchange, file);
                }
            }
        }
    }

    private static void send(HttpExchange exchange, FileChannel file) throws IOException {
        long size = file.size();
        Headers headers = exchange.getResponseHeaders();
        headers.set("Accept-Ranges", "bytes");
        headers.set("Cache-Control", "no-cache");
        if (exchange.getRequestMethod().equals("HEAD")) {
            headers.set("Content-Length", Long.toString(size));
            exchange.sendResponseHeaders(200, NO_BODY);
            return;
        }
        Optional<ByteRange> asked = rangeOf(exchange.getRequestHeaders(), size);
        ByteRange range = asked.orElse(new ByteRange(0, size));
        if (asked.isEmpty()) {
            exchange.sendResponseHeaders(200, size == 0 ? NO_BODY : size);
        } else if (range.length() == 0) {
            headers.set("Content-Range", "bytes */" + size);
            exchange.sendResponseHeaders(416, NO_BODY);
            return;
        } else {
            headers.set(
                    "Content-Range",
                    "bytes " + range.start() + "-" + (range.start() + range.length() - 1) + "/" + size);
            exchange.sendResponseHeaders(206, range.length());
        }
        IOUtils.copyLarge(
                Channels.newInputStream(file.position(range.start())),
                exchange.getResponseBody(),
                0,
                range.length(),
                new byte[128 << 10]);
    }

    /** We give out no validators, so no If-Range can match. */
    private static Optional<ByteRange> rangeOf(Headers request, long size) {
        return Optional.ofNullable(request.containsKey("If-Range") ? null : request.getFirst("Range"))
                .flatMap(header -> ByteRange.parse(header, size));
    }

    private static String contentType(String path) {
        return switch (path.substring(path.lastIndexOf('.') + 1)) {
            case "json" -> "application/json";
            case "sh", "ps1" -> "text/plain; charset=utf-8";
            default -> "application/octet-stream";
        };
    }
}
