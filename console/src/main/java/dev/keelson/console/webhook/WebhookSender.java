package dev.keelson.console.webhook;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keelson.console.store.Database;
import dev.keelson.console.webhook.Webhook.Delivery;
import dev.keelson.net.Connections;
import java.io.IOException;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.Optional;
import org.jdbi.v3.core.Handle;

/**
 * Sends the stored messages, as the Standard Webhooks specification describes. Every console runs a sender. One that
 * dies after sending leaves the message to be sent again, under the same id.
 */
public record WebhookSender(Database database, Webhook webhook, Connections connections) {
    private static final Duration STALL = Duration.ofSeconds(10);

    /** For this long after a console has claimed a message, no other sends it. */
    private static final Duration CLAIM = Duration.ofMinutes(1);

    private static final Duration FIRST_PAUSE = Duration.ofSeconds(5);
    private static final Duration LONGEST_PAUSE = Duration.ofHours(1);
    private static final Duration PATIENCE = Duration.ofDays(3);

    /** Makes one attempt at the oldest message that is due, if there is one. */
    public void sendNext() {
        due().flatMap(_ -> database.write(this::claim))
                .ifPresent(delivery -> webhook.receiver().ifPresent(receiver -> attempt(receiver, delivery)));
    }

    private Optional<Delivery> due() {
        return database.read(handle -> handle.select(
                        "select * from delivery where state = 'PENDING' and next_at <= ? order by number limit 1",
                        database.now())
                .map((row, _) -> Delivery.read(row))
                .findOne());
    }

    private Optional<Delivery> claim(Handle handle) {
        Optional<Delivery> due = due();
        due.ifPresent(delivery -> handle.execute(
                "update delivery set next_at = ? where id = ?", database.now() + CLAIM.toMillis(), delivery.id()));
        return due;
    }

    private void attempt(Webhook.Receiver receiver, Delivery delivery) {
        try {
            int status = send(receiver, delivery);
            record(delivery, status / 100 == 2, "It answered with status " + status + ".");
        } catch (IOException e) {
            String cause =
                    e instanceof UnknownHostException ? "its host was not found" : String.valueOf(e.getMessage());
            record(delivery, false, "It did not answer: " + cause.replaceAll("\\p{C}", " ") + ".");
        }
    }

    private int send(Webhook.Receiver receiver, Delivery delivery) throws IOException {
        long seconds = database.now() / 1000;
        byte[] body = delivery.body().getBytes(UTF_8);
        HttpURLConnection connection = connections.open(receiver.address(), STALL, request -> {
            request.setRequestProperty("Content-Type", "application/json");
            request.setRequestProperty("webhook-id", delivery.id());
            request.setRequestProperty("webhook-timestamp", Long.toString(seconds));
            request.setRequestProperty("webhook-signature", receiver.sign(delivery.id(), seconds, delivery.body()));
            request.setDoOutput(true);
        });
        try {
            try (OutputStream out = connection.getOutputStream()) {
                out.write(body);
            }
            return connection.getResponseCode();
        } finally {
            connection.disconnect();
        }
    }

    private void record(Delivery delivery, boolean accepted, String result) {
        long pause = Math.min(FIRST_PAUSE.toMillis() << Math.min(delivery.attempts(), 20), LONGEST_PAUSE.toMillis());
        boolean tooOld = database.now() > delivery.madeAt().plus(PATIENCE).toEpochMilli();
        Delivery.State state =
                accepted ? Delivery.State.DELIVERED : tooOld ? Delivery.State.ABANDONED : Delivery.State.PENDING;
        database.change(handle -> handle.execute(
                "update delivery set state = ?, attempts = attempts + 1, next_at = ?, result = ? where id = ? and state = 'PENDING'",
                state,
                database.now() + pause,
                result,
                delivery.id()));
    }
}
