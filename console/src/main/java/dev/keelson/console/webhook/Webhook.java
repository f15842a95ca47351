package dev.keelson.console.webhook;

import dev.keelson.console.access.Audit;
import dev.keelson.console.access.Secrets;
import dev.keelson.console.store.Database;
import dev.keelson.console.store.Refusal;
import dev.keelson.json.Json;
import dev.keelson.net.Connections;
import java.net.URI;
import java.net.URISyntaxException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;

/** Where messages go, and the messages themselves. {@link WebhookSender} sends them. */
public record Webhook(Database database, Audit audit) {
    private static final String PREFIX = "whsec_";
    private static final int LONGEST_ADDRESS = 2000;
    private static final Duration KEPT = Duration.ofDays(30);

    /** The secret is as Standard Webhooks writes one. Signing needs it whole, so it is stored as it is. */
    public record Receiver(URI address, String secret) {
        /** The value of a message's {@code webhook-signature} header. */
        String sign(String id, long seconds, String body) {
            byte[] key = Base64.getDecoder().decode(secret.substring(PREFIX.length()));
            return "v1," + Base64.getEncoder().encodeToString(Secrets.sign(key, id + "." + seconds + "." + body));
        }
    }

    /** One message, and what came of the latest attempt to send it. */
    public record Delivery(
            String id,
            Instant madeAt,
            String line,
            String body,
            State state,
            int attempts,
            Instant nextAt,
            String result) {
        public enum State {
            PENDING,
            DELIVERED,
            ABANDONED
        }

        static Delivery read(ResultSet row) throws SQLException {
            return new Delivery(
                    row.getString("id"),
                    Instant.ofEpochMilli(row.getLong("made_at")),
                    row.getString("line"),
                    row.getString("body"),
                    State.valueOf(row.getString("state")),
                    row.getInt("attempts"),
                    Instant.ofEpochMilli(row.getLong("next_at")),
                    row.getString("result"));
        }
    }

    public Optional<Receiver> receiver() {
        return database.read(handle -> handle.select("select address, secret from webhook")
                .map((row, _) -> new Receiver(URI.create(row.getString(1)), row.getString(2)))
                .findOne());
    }

    /** Another address gets another secret, and the messages that are still to be sent. */
    public Receiver set(String typed, String by) {
        URI address = checked(typed.strip());
        return database.write(handle -> {
            if (receiver().filter(receiver -> receiver.address.equals(address)).isEmpty()) {
                String secret = PREFIX
                        + Base64.getEncoder().encodeToString(HexFormat.of().parseHex(Secrets.newDigits()));
                handle.execute("delete from webhook");
                handle.execute("insert into webhook values (1, ?, ?)", address.toString(), secret);
                handle.execute("update delivery set next_at = ? where state = 'PENDING'", database.now());
                // The rest of such an address is often a secret, and every role reads the log.
                audit.record(by, "Set the webhook to an address at " + address.getHost() + ".");
            }
            return receiver().orElseThrow();
        });
    }

    public void remove(String by) {
        database.change(handle -> {
            if (handle.execute("delete from webhook") > 0) {
                handle.execute("delete from delivery");
                audit.record(by, "Removed the webhook.");
            }
        });
    }

    /** Stores a message, in the caller's transaction. With no receiver it does nothing. */
    public void post(String type, String line, Json data) {
        Instant now = Instant.ofEpochMilli(database.now());
        Json body = new Json()
                .put("type", type)
                .put("timestamp", now.toString())
                .put("text", line)
                .put("data", data);
        database.change(handle -> receiver().ifPresent(_ -> {
            handle.execute(
                    "delete from delivery where made_at < ?", now.minus(KEPT).toEpochMilli());
            handle.execute(
                    """
                    insert into delivery (id, number, made_at, line, body, state, next_at)
                    select ?, coalesce(max(number), 0) + 1, ?, ?, ?, 'PENDING', ? from delivery""", "msg_" + Secrets.newId(), now.toEpochMilli(), line, body.toString(), now.toEpochMilli());
        }));
    }

    /** The latest 20, newest first. */
    public List<Delivery> deliveries() {
        return database.read(handle -> handle.select("select * from delivery order by number desc limit 20")
                .map((row, _) -> Delivery.read(row))
                .list());
    }

    private static URI checked(String typed) {
        try {
            URI address = new URI(typed);
            if (Connections.isSafe(address) && typed.length() <= LONGEST_ADDRESS) {
                return address;
            }
        } catch (URISyntaxException e) {
            // It gets the refusal below.
        }
        throw Refusal.invalid(
                "address", "The address is an https URL with no password in it, or an http one on loopback.");
    }
}
