package dev.keelson.e2e.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keelson.e2e.example.Example;
import dev.keelson.e2e.harness.Job;
import dev.keelson.e2e.harness.Publisher;
import dev.keelson.e2e.harness.Sandbox;
import dev.keelson.e2e.harness.Shell;
import dev.keelson.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Consoles are killed while real daemons are upgrading. */
@Tag("rig")
class OutageRigTest {
    private static final String POSTGRES =
            Path.of("../console/src/test/sh/postgres.sh").toAbsolutePath().toString();

    @AutoClose
    private final Sandbox sandbox = new Sandbox();

    private final Map<String, Example> machines = new TreeMap<>();
    private Publisher publisher;
    private Shell host;
    private int port;

    @BeforeEach
    void setUpAHost() throws IOException {
        publisher = Example.SITE.get();
        port = Sandbox.freePort();
        host = sandbox.shell("host")
                .export("PATH", Path.of("../target/keelson/bin").toAbsolutePath() + ":/usr/sbin:/usr/bin:/bin");
        host.export("CONSOLE", "http://127.0.0.1:" + port);
        host.run(
                        "cp \"$1/keelson.toml\" . && ln -s \"$1/site\" .",
                        publisher.shell().home().toString())
                .exits(0);
    }

    @Test
    void ofTwoConsolesOnPostgresTheOneThatHoldsEveryPollIsKilledAndNoRequestIsLostOrRunTwice() throws IOException {
        int[] ports = {Sandbox.freePort(), Sandbox.freePort(), Sandbox.freePort()};
        String folder = host.run("\"$@\"", POSTGRES, "start", Integer.toString(ports[2]))
                .exits(0)
                .line();
        try {
            host.export("KEELSON_DATABASE", "postgresql://keelson:p%40ss%2Fword@127.0.0.1:" + ports[2] + "/postgres");
            Job first = startConsole(ports[0]);
            Job second = startConsole(ports[1]);
            awaitServing(first);
            awaitServing(second);
            startProxy(ports[0], ports[1]);
            enrol(4);

            api("rollouts", "{\"version\":\"1.1.0\",\"firstWave\":2,\"soakSeconds\":0}");
            Sandbox.eventually(
                    "the first wave is taken",
                    () -> api("rollouts/1").object("requests").number("taken") > 0);
            first.signal("KILL").result();
            Sandbox.eventually(
                    "the rollout ends", () -> !api("rollouts/1").text("state").equals("running"));

            assertThat(api("rollouts/1").text("line")).isEqualTo("Upgraded 4 machines.");
            assertEachRanOnce(api("rollouts/1/requests").objects("items", request -> request));
        } finally {
            host.run("\"$@\"", POSTGRES, "stop", folder).exits(0);
        }
    }

    @Test
    void aReceiptOutlastsAnOutageOfTheConsoleAndARestartOfTheDaemon() throws IOException {
        Job console = awaitServing(startConsole(port));
        enrol(1);
        String machine = machines.keySet().iterator().next();
        Example example = machines.get(machine);
        String id = api("machines/" + machine + "/upgrade", "{\"version\":\"1.1.0\"}")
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
        awaitServing(startConsole(port));

        Sandbox.eventually("the receipt arrives", () -> api("requests/" + id).has("receipt"));
        assertEachRanOnce(List.of(api("requests/" + id)));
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
        host.export("TOKEN", host.run("keelson console token deploy").exits(0).line());
        String token =
                host.run("keelson console token --enrolment office").exits(0).line();
        for (int i = 0; i < count; i++) {
            Example example = Example.installOn(sandbox.machine(publisher).prepared());
            example.machine()
                    .shell()
                    .run("echo $1 | notes fleet join $2 $3", token, "http://127.0.0.1:" + port, "web-" + i)
                    .exits(0);
            machines.put(
                    api("machines?search=web-" + i)
                            .objects("items", it -> it.text("id"))
                            .getFirst(),
                    example);
        }
    }

    private Job startConsole(int itsPort) throws IOException {
        return host.start("exec keelson console --port " + itsPort);
    }

    private static Job awaitServing(Job console) throws IOException {
        Sandbox.eventually(
                "the console serves", () -> console.outputSoFar().contains("Serving") || !console.isRunning());
        if (!console.isRunning()) {
            console.result().exits(0);
        }
        return console;
    }

    /** All goes to the first, for as long as it answers. */
    private void startProxy(int first, int second) throws IOException {
        Files.writeString(host.home().resolve("nginx.conf"), """
                daemon off; master_process off; user root; pid nginx.pid;
                events {}
                http {
                    access_log off;
                    client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;
                    upstream consoles { server 127.0.0.1:%d; server 127.0.0.1:%d backup; }
                    server { listen 127.0.0.1:%d; location / { proxy_pass http://consoles; } }
                }
                """.formatted(first, second, port));
        host.start("exec nginx -e stderr -p \"$HOME\" -c nginx.conf");
        Sandbox.eventually(
                "the proxy answers", () -> host.run("curl -fs $CONSOLE/healthz").exitCode() == 0);
    }

    private Json api(String path, String... body) throws IOException {
        return host.run(
                        "curl -sS --fail-with-body -H \"Authorization: Bearer $TOKEN\" ${1:+-d \"$1\"} \"$CONSOLE/api/v1/"
                                + path + "\"",
                        body)
                .exits(0)
                .json();
    }
}
