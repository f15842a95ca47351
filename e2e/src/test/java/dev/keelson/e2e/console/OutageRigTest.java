package dev.keelson.e2e.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keelson.e2e.example.Example;
import dev.keelson.e2e.harness.Job;
import dev.keelson.e2e.harness.Publisher;
import dev.keelson.e2e.harness.Sandbox;
import dev.keelson.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Consoles are killed while real daemons are upgrading. */
@Tag("rig")
class OutageRigTest {
    @AutoClose
    private final Sandbox sandbox = new Sandbox();

    private final Map<String, Example> machines = new TreeMap<>();
    private Publisher publisher;
    private ConsoleHost host;

    @BeforeEach
    void setUpAHost() throws IOException {
        publisher = Example.SITE.get();
        host = new ConsoleHost(sandbox, publisher);
    }

    @AfterEach
    void closeTheHost() throws IOException {
        host.close();
    }

    @Test
    void ofTwoConsolesOnPostgresTheOneThatHoldsEveryPollIsKilledAndNoRequestIsLostOrRunTwice() throws IOException {
        host.usePostgres();
        int[] ports = {Sandbox.freePort(), Sandbox.freePort()};
        Job first = host.start(ports[0]);
        Job second = host.start(ports[1]);
        ConsoleHost.awaitServing(first);
        ConsoleHost.awaitServing(second);
        startProxy(ports[0], ports[1]);
        enrol(4);

        host.post("rollouts", "{\"version\":\"1.1.0\",\"firstWave\":2,\"soakSeconds\":0}");
        Sandbox.eventually("a machine of the first wave has its request", () -> {
            Json requests = host.get("rollouts/1").object("requests");
            return requests.number("taken") + requests.number("succeeded") > 0;
        });
        first.signal("KILL").result();
        Sandbox.eventually(
                "the rollout ends", () -> !host.get("rollouts/1").text("state").equals("running"));

        assertThat(host.get("rollouts/1").text("line")).isEqualTo("Upgraded 4 machines.");
        assertEachRanOnce(host.get("rollouts/1/requests").objects("items", request -> request));
    }

    @Test
    void aReceiptOutlastsAnOutageOfTheConsoleAndARestartOfTheDaemon() throws IOException {
        Job console = host.serve();
        enrol(1);
        String machine = machines.keySet().iterator().next();
        Example example = machines.get(machine);
        String id = host.post("machines/" + machine + "/upgrade", "{\"version\":\"1.1.0\"}")
                .text("id");
        Path inbox = example.machine().home().resolve(".local/state/notes/fleet/requests");
        Sandbox.eventually(
                "the machine has the request",
                () -> inbox.toFile().list((_, name) -> name.endsWith(".json")).length > 0);

        console.signal("KILL").result();
        Sandbox.eventually(
                "the upgrade ends", () -> !example.receipts("operationId", id).isEmpty());
        example.notes("stop").exits(0);
        example.notes("start").exits(0);
        host.serve();

        Sandbox.eventually(
                "the receipt arrives", () -> host.get("requests/" + id).has("receipt"));
        assertEachRanOnce(List.of(host.get("requests/" + id)));
    }

    private void assertEachRanOnce(List<Json> requests) throws IOException {
        List<String> asked = new ArrayList<>();
        for (Json request : requests) {
            asked.add(request.text("machine"));
            Example example = machines.get(request.text("machine"));
            assertThat(example.serving()).contains("1.1.0");
            assertThat(example.receipts("approvedBy", "deploy (API token)"))
                    .singleElement()
                    .hasToString(request.object("receipt").toString());
            assertThat(request.text("line")).startsWith(Example.UPGRADED);
        }
        assertThat(asked).containsExactlyInAnyOrderElementsOf(machines.keySet());
    }

    private void enrol(int count) throws IOException {
        String token = host.issueTokens();
        for (int i = 0; i < count; i++) {
            Example example = Example.installOn(sandbox.machine(publisher).prepared());
            example.machine()
                    .shell()
                    .run("echo $1 | notes fleet join $2 $3", token, host.address(), "web-" + i)
                    .exits(0);
            machines.put(
                    host.get("machines?search=web-" + i)
                            .objects("items", it -> it.text("id"))
                            .getFirst(),
                    example);
        }
    }

    /** All goes to the first, for as long as it answers. */
    private void startProxy(int first, int second) throws IOException {
        Files.writeString(host.shell().home().resolve("nginx.conf"), """
                daemon off; master_process off; user root; pid nginx.pid;
                events {}
                http {
                    access_log off;
                    client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;
                    upstream consoles { server 127.0.0.1:%d; server 127.0.0.1:%d backup; }
                    server { listen 127.0.0.1:%d; location / { proxy_pass http://consoles; } }
                }
                """.formatted(first, second, host.port()));
        host.shell().start("exec nginx -e stderr -p \"$HOME\" -c nginx.conf");
        Sandbox.eventually(
                "the proxy answers",
                () -> host.shell().run("curl -fs $1/healthz", host.address()).exitCode() == 0);
    }
}
