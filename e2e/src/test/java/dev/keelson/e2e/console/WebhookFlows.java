package dev.keelson.e2e.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.keelson.e2e.harness.Sandbox;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** An admin points the webhook at a receiver on loopback, which checks what it is sent. */
final class WebhookFlows {
    private record Message(String signed, String signature) {}

    private final List<Message> received = new CopyOnWriteArrayList<>();
    private final Operator admin;
    private final String address;

    WebhookFlows(Operator admin, Sandbox sandbox) throws IOException {
        this.admin = admin;
        address = sandbox.serve(exchange -> {
            var headers = exchange.getRequestHeaders();
            String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
            received.add(new Message(
                    headers.getFirst("webhook-id") + "." + headers.getFirst("webhook-timestamp") + "." + body,
                    headers.getFirst("webhook-signature")));
            exchange.sendResponseHeaders(204, -1);
            exchange.close();
        });
    }

    void setTheAddress() {
        admin.follow("Webhook");
        admin.follow("Set an address");
        admin.type("Address", address);
        admin.press("Save");
        admin.sees("Halts and endings go to " + address);
    }

    void aHaltAndAnEndingHaveArrivedSigned(String console) throws IOException, GeneralSecurityException {
        for (String event : List.of("rollout.halted", "rollout.done")) {
            Sandbox.eventually(event + " arrives", () -> received.stream().anyMatch(it -> it.signed.contains(event)));
        }
        admin.follow("Webhook");
        admin.sees("Delivered");
        admin.looksAt("webhook");
        Mac mac = Mac.getInstance("HmacSHA256");
        mac.init(new SecretKeySpec(Base64.getDecoder().decode(admin.copy().replace("whsec_", "")), "HmacSHA256"));
        for (Message message : received) {
            assertThat(message.signed).contains(console + "/rollouts/");
            assertThat(message.signature)
                    .isEqualTo("v1," + Base64.getEncoder().encodeToString(mac.doFinal(message.signed.getBytes(UTF_8))));
        }
    }
}
