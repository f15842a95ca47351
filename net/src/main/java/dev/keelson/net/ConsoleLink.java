package dev.keelson.net;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keelson.json.Json;
import dev.keelson.json.MalformedException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.time.Duration;
import java.util.Optional;

/** The calls that a machine makes to a console, under one token. */
public record ConsoleLink(Transport transport, URI console, String token) {
    private static final int BODY_LIMIT = 64 * 1024;

    /** How long to wait for an answer. It must exceed the 25 seconds for which a console holds a poll. */
    private static final Duration STALL = Duration.ofSeconds(40);

    /** Carries one call. */
    public interface Transport {
        /** The answer's body, or empty if it has none. An error status is {@link Refused}. */
        Optional<Json> post(URI address, String token, Json body) throws IOException;
    }

    /** The answer had an error status. */
    public static final class Refused extends IOException {
        private static final long serialVersionUID = 1L;

        private final int status;
        private final boolean byConsole;
        private final boolean removed;

        /** Without the console's own words for it, it is a proxy's answer, or another server's. */
        public Refused(int status, Optional<String> error, boolean removed) {
            super(error.orElse("it answered with status " + status));
            this.status = status;
            this.byConsole = error.isPresent();
            this.removed = removed;
        }

        /**
         * Whether the console has said that it removed this machine. One that only does not know the token may have been
         * started on the wrong database, and must not cost a whole fleet its tokens.
         */
        public boolean isRemoval() {
            return isOfToken() && removed;
        }

        /** Whether the console itself does not take the token. */
        public boolean isOfToken() {
            return byConsole && status == HttpURLConnection.HTTP_UNAUTHORIZED;
        }
    }

    public static Transport over(Connections connections) {
        return (address, token, body) -> post(connections, address, token, body);
    }

    /** Whether a token may be sent there. */
    public static boolean isConsole(URI address) {
        return Connections.isSafe(address) && address.getRawQuery() == null && address.getRawFragment() == null;
    }

    public static boolean isToken(String text) {
        return text.matches("[!-~]{1,256}");
    }

    /** Whether a request may name this approver. A code point that this Java does not know may be a newer emoji. */
    public static boolean isApprover(String text) {
        return text.matches("[\\P{C}\\p{Cn}]+") && text.getBytes(UTF_8).length <= 256;
    }

    /** Trades this link's enrolment token for one of the machine's own. */
    public ConsoleLink enrol(Json machine) throws IOException {
        Json answer = post("enrol", machine).orElseThrow(() -> new MalformedException(console + " is not a console"));
        return new ConsoleLink(transport, console, answer.text("token"));
    }

    /** Waits for a request. Empty when the console has none for now. */
    public Optional<Json> poll(Json status) throws IOException {
        return post("poll", status);
    }

    public void report(Json receipt) throws IOException {
        try {
            post("receipt", receipt.bytes().length <= BODY_LIMIT ? receipt : receipt.put("done", (String) null));
        } catch (Refused e) {
            // A 404 means that another console made the request, so the receipt is dropped. Should this console
            // want it after all, it repeats the request, and the receipt is reported again.
            if (e.status != HttpURLConnection.HTTP_NOT_FOUND) {
                throw e;
            }
        }
    }

    public void leave() throws IOException {
        post("leave", new Json());
    }

    /** Leaves out the token, because this text is logged. */
    @Override
    public String toString() {
        return console.toString();
    }

    private Optional<Json> post(String call, Json body) throws IOException {
        return transport.post(
                URI.create(console.toString().replaceFirst("/*$", "/api/v1/machine/" + call)), token, body);
    }

    private static Optional<Json> post(Connections connections, URI address, String token, Json body)
            throws IOException {
        HttpURLConnection connection = connections.open(address, STALL, request -> {
            request.setRequestProperty("Authorization", "Bearer " + token);
            request.setRequestProperty("Content-Type", "application/json");
            request.setRequestProperty("Accept", "application/json");
            request.setDoOutput(true);
        });
        try (OutputStream out = connection.getOutputStream()) {
            out.write(body.bytes());
        }
        int status = connection.getResponseCode();
        try (InputStream in = status < 400 ? connection.getInputStream() : connection.getErrorStream()) {
            byte[] answer = in == null ? new byte[0] : in.readNBytes(BODY_LIMIT);
            return switch (status) {
                case 200, 201 -> Optional.of(Json.parse(answer));
                case 204 -> Optional.empty();
                default -> throw refusal(status, answer);
            };
        }
    }

    private static Refused refusal(int status, byte[] answer) {
        try {
            Json json = Json.parse(answer);
            return new Refused(status, Optional.of(json.text("error").replaceAll("\\p{C}", "?")), json.flag("removed"));
        } catch (MalformedException notAConsole) {
            return new Refused(status, Optional.empty(), false);
        }
    }
}
