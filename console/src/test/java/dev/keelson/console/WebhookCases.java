package dev.keelson.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpServer;
import dev.keelson.console.rollout.Policy;
import dev.keelson.console.webhook.Webhook.Delivery;
import dev.keelson.console.webhook.WebhookSender;
import dev.keelson.json.Json;
import dev.keelson.net.Connections;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Messages to a real server on loopback. */
abstract class WebhookCases extends LiveFleetCases {
    private record Message(Headers headers, String body) {}

    private final List<Message> received = new CopyOnWriteArrayList<>();
    private volatile int status = 204;
    private HttpServer receiver;
    private WebhookSender sender;
    private String secret;

    WebhookCases(Store store) {
        super(store);
    }

    @BeforeEach
    void listen() throws IOException {
        receiver = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0, "/", exchange -> {
            received.add(new Message(
                    exchange.getRequestHeaders(),
                    new String(exchange.getRequestBody().readAllBytes(), UTF_8)));
            exchange.getResponseHeaders().add("Location", "/elsewhere");
            exchange.sendResponseHeaders(status, -1);
            exchange.close();
        });
        receiver.start();
        secret = webhook.set("http://127.0.0.1:" + receiver.getAddress().getPort() + "/hook", "boss")
                .secret();
        sender = new WebhookSender(database, webhook, new Connections(Map.of()));
        add(2, "default");
        start("2.0.0", Policy.USUAL);
        nextWave().getFirst().fail();
        run(10);
    }

    @AfterEach
    void stop() {
        receiver.stop(0);
    }

    @Test
    void aHaltAndAnEndingAreEachPostedOnceAndSigned() throws Exception {
        resume(1);
        finish();
        IntStream.range(0, 4).forEach(_ -> sender.sendNext());
        assertThat(received).hasSize(2);

        Json halt = Json.parse(received.getFirst().body.getBytes(UTF_8));
        assertThat(halt.text("type")).isEqualTo("rollout.halted");
        assertThat(halt.text("text"))
                .isEqualTo(
                        "notes, rollout 1, of 2.0.0. Halted: 1 of 1 in wave 1 failed or rolled back, and the limit is 10%.");
        assertThat(halt.object("data").text("url")).isEqualTo("https://console.example.com/rollouts/1");
        assertThat(received.getLast().body).contains("\"rollout.done\"", "Upgraded 1 of 2 machines; 1 failed.");

        Mac mac = Mac.getInstance("HmacSHA256");
        mac.init(new SecretKeySpec(Base64.getDecoder().decode(secret.replaceFirst("^whsec_", "")), "HmacSHA256"));
        for (Message message : received) {
            String signed = message.headers.getFirst("webhook-id") + "." + now.getEpochSecond() + "." + message.body;
            assertThat(message.headers.getFirst("webhook-timestamp")).isEqualTo(Long.toString(now.getEpochSecond()));
            assertThat(message.headers.getFirst("webhook-signature"))
                    .isEqualTo("v1," + Base64.getEncoder().encodeToString(mac.doFinal(signed.getBytes(UTF_8))));
        }
    }

    @Test
    void aMessageThatIsNotAcceptedIsSentAgainUnderItsIdAfterLongerPausesAndFollowsNoRedirect() {
        for (int answer : List.of(500, 307, 200, 200)) {
            status = answer;
            sender.sendNext();
            sender.sendNext();
            pass(Duration.ofSeconds(6));
        }
        assertThat(received).as("at 0, 6 and 18 seconds").hasSize(3);
        assertThat(received)
                .extracting(message -> message.headers.getFirst("webhook-id"))
                .containsOnly(webhook.deliveries().getFirst().id());
        assertThat(webhook.deliveries().getFirst().state()).isEqualTo(Delivery.State.DELIVERED);
    }

    @Test
    void afterThreeDaysItIsGivenUpAndSaysWhy() {
        receiver.stop(0);
        sender.sendNext();
        assertThat(webhook.deliveries().getFirst().state()).isEqualTo(Delivery.State.PENDING);
        pass(Duration.ofDays(3).plusMinutes(1));
        sender.sendNext();
        assertThat(webhook.deliveries().getFirst())
                .extracting(Delivery::state, Delivery::result)
                .containsExactly(Delivery.State.ABANDONED, "It did not answer: Connection refused.");
    }

    @Test
    void anAddressThatOthersCouldListenOnIsRefused() {
        for (String address :
                List.of("http://hooks.example.com/", "file:///etc/hosts", "https://a:b@hooks.example.com/", "a b")) {
            assertThatThrownBy(() -> webhook.set(address, "boss"))
                    .hasMessageStartingWith("The address is an https URL");
        }
    }
}
