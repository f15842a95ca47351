package dev.keelson.e2e.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.keelson.e2e.example.Example;
import dev.keelson.e2e.harness.Job;
import dev.keelson.e2e.harness.Programs;
import dev.keelson.e2e.harness.Publisher;
import dev.keelson.e2e.harness.Sandbox;
import dev.keelson.e2e.harness.Shared;
import dev.keelson.json.Json;
import dev.keelson.os.Clock;
import java.io.IOException;
import java.net.URLEncoder;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A fleet that the released console began, and that this build's carries on, with the same database and port. */
@Tag("rig")
class ReleasedConsoleRigTest {
    private static final Shared<Publisher> SITE = new Shared<>(ReleasedConsoleRigTest::publishTheReleasedExample);
    private static final String TO_NEXT = "{\"version\":\"1.1.0\"}";
    private static final String ROLLOUT = "{\"version\":\"1.1.0\",\"firstWave\":2,\"soakSeconds\":0}";
    private static final String PASSWORD = "&password=a+long+password";
    private static final String ZOE = "name=" + URLEncoder.encode("Zoë", UTF_8) + PASSWORD;
    private static final List<String> SEARCHES = List.of("ZÜR", "東", "ΟΔΌΣ", "web-", "linux", "1.1.0", "%");

    @AutoClose
    private final Sandbox sandbox = new Sandbox();

    private final Map<String, SimulatedMachine> machines = new LinkedHashMap<>();
    private final List<SimulatedMachine> calling = new ArrayList<>();
    private ConsoleHost host;
    private Job released;
    private String session;
    private String invitation;
    private String enrolment;
    private List<String> releasedCalls;

    @BeforeEach
    void setUpAHost() throws IOException {
        host = new ConsoleHost(sandbox, SITE.get());
    }

    @AfterEach
    void closeTheHost() throws IOException {
        host.close();
    }

    @Test
    void itsSqliteMigratesWholeAndItsRealMachineIsUpgraded() throws IOException {
        Example example = Example.installOn(sandbox.machine(SITE.get()));
        beginWithTheReleasedConsole();
        example.machine()
                .shell()
                .run("echo $1 | notes fleet join $2 real", enrolment, host.address())
                .exits(0);
        String real = first("machines?search=real").text("id");
        Instant enrolled = Instant.parse(host.get("machines/" + real).text("enrolledAt"));
        await("the real machine calls in", () -> seenAt(real).isAfter(enrolled));

        migrate(List.of(real));
        Instant migrated = Instant.now();
        String request = ask(real);
        carryOn();

        await("its receipt arrives", () -> host.get(request).has("receipt"));
        assertThat(host.get(request).text("line")).startsWith(Example.UPGRADED);
        await("it calls in on 1.1.0", () -> host.get(request).text("standing").equals("upgraded"));
        assertThat(seenAt(real)).isAfter(migrated);
        assertThat(example.serving()).contains("1.1.0");
        assertThat(everyCallThatChangesTheFleet("today")).isEqualTo(releasedCalls);
    }

    @Test
    void itsPostgresMigratesWhole() throws IOException {
        host.usePostgres();
        beginWithTheReleasedConsole();
        migrate(List.of());
        carryOn();
        assertThat(everyCallThatChangesTheFleet("today")).isEqualTo(releasedCalls);
    }

    /** Leaves rollout 1 cancelled, 2 done and 3 halted. */
    private void beginWithTheReleasedConsole() throws IOException {
        host.use(Programs.released());
        released = host.serve();
        Sandbox.eventually("it invites", () -> released.outputSoFar().contains("/join/"));
        session = enter(find("/join/\\w+", released.outputSoFar()), ZOE);
        String csrf = "csrf="
                + find(
                        "(?<=name=\"csrf\" value=\")[^\"]+",
                        page("GET", "/access", session, "").body());
        host.callWith(secret("kapi_\\w+", "/access/tokens", csrf + "&kind=api&name=deploy"));
        enrolment = secret("kenrol_\\w+", "/access/tokens", csrf + "&kind=enrolment&name=office");
        invitation = secret("/join/\\w+", "/access/invitations", csrf);
        releasedCalls = everyCallThatChangesTheFleet("released");

        calling.addAll(List.of(enrol("Zürich", true), enrol("東京", true), enrol("stopped", false)));
        host.post("rollouts", ROLLOUT);
        upgradeAllUntil("rollouts/2", "done");

        calling.addAll(List.of(enrol("web-1", true), enrol("web-2", true), enrol("web-3", true)));
        host.post("rollouts", ROLLOUT);
        await("wave 1 is taken", () -> upgrading().size() == 2);
        upgrading().getFirst().report(1, "You are back on 1.0.0.");
        await("it halts", () -> is("rollouts/3", "halted"));

        calling.addAll(List.of(enrol("Οδός", true), enrol("removed", true)));
        ask(machines.get("Οδός").id());
        ask(machines.get("removed").id());
        await("both take their requests", () -> upgrading().size() == 3);
        Sandbox.eventually("its poll has arrived", machines.get("removed")::isHeard);
        calling.remove(machines.get("removed"));
        ConsoleHost.accepted(
                host.call("DELETE", "machines/" + machines.get("removed").id(), ""));
    }

    /** Changes consoles. No simulated machine calls between the two readings, so even when it was seen must be the same. */
    private void migrate(List<String> realMachines) throws IOException {
        for (SimulatedMachine machine : calling) {
            machine.keepPolling();
        }
        for (SimulatedMachine machine : calling) {
            Sandbox.eventually("its poll has arrived", machine::isHeard);
        }
        ask(enrol("not calling", true).id());
        List<String> ids = new ArrayList<>(realMachines);
        for (SimulatedMachine machine : machines.values()) {
            ids.add(machine.id());
        }
        Map<String, String> before = ReleasedAnswers.of(host, ids, SEARCHES);
        assertThat(before.values()).contains("planned", "sent", "taken", "succeeded", "failed", "skipped", "cancelled");

        released.signal("TERM").result();
        host.use(Programs.SHIPPED);
        host.serve();

        Map<String, String> after = ReleasedAnswers.of(host, ids, SEARCHES);
        correct(before);
        for (String real : realMachines) {
            before.keySet().removeIf(key -> key.endsWith(real + " seenAt"));
            after.keySet().removeIf(key -> key.endsWith(real + " seenAt"));
        }
        assertThat(ReleasedAnswers.differences(before, after)).isEmpty();
        assertThat(first("rollouts/3/requests").text("state")).isEqualTo("failed");
    }

    /** The released answers that were wrong. No other may differ. */
    private void correct(Map<String, String> before) throws IOException {
        // A machine that is removed may be upgrading, and b45f7ad did not keep whether it had taken its request.
        for (String machine : List.of("removed", "released deleted")) {
            correctLine(
                    before,
                    machine,
                    "The machine left the fleet.",
                    "The machine left the fleet\\. .*, so the outcome is unknown\\.");
        }
        // No wave takes a machine that is stopped.
        correctLine(before, "stopped", "Waiting for its wave.", "It cannot be asked while it is stopped\\.");
    }

    private void correctLine(Map<String, String> answers, String machine, String was, String pattern)
            throws IOException {
        Json request = first("machines/" + machines.get(machine).id() + "/requests");
        String id = request.text("id");
        String line = request.text("line");
        assertThat(answers).containsEntry("requests/" + id + " " + id + " line", was);
        assertThat(line).matches(pattern);
        answers.replaceAll((key, value) -> key.endsWith(id + " line") ? line : value);
    }

    /** Everyone still has an admin's access, and all that was open comes to its end. */
    private void carryOn() throws IOException {
        for (String cookie : List.of(session, enter("/sign-in", ZOE), enter(invitation, "name=ann" + PASSWORD))) {
            assertThat(page("GET", "/webhook", cookie, "").statusCode()).isEqualTo(200);
        }
        assertThat(host.call("DELETE", "webhook", "").statusCode()).isEqualTo(200);
        SimulatedMachine removed = machines.get("removed");
        assertThat(removed.call("poll", removed.status()).join().statusCode()).isEqualTo(401);

        calling.add(machines.get("not calling"));
        await("the request that was sent is taken", () -> upgrading().size() == 3);
        assertThat(host.post("rollouts/3/resume", "").text("state")).isEqualTo("running");
        upgradeAllUntil("rollouts/3", "done");
        assertThat(host.get("rollouts/3").text("line"))
                .isEqualTo("Upgraded 2 of 4 machines; 1 failed and 1 was passed over.");
        for (String name : List.of("Οδός", "not calling")) {
            assertThat(first("machines/" + machines.get(name).id() + "/requests")
                            .text("state"))
                    .isEqualTo("succeeded");
        }
    }

    /** Makes each call that the scenes above do not, and each kind of refusal, and gives the answers in brief. */
    private List<String> everyCallThatChangesTheFleet(String name) throws IOException {
        SimulatedMachine leaver = enrol(name + " leaver", true);
        String machine = "machines/" + enrol(name + " deleted", true).id();
        String request = ask(leaver.id());
        String rollout = "rollouts/" + (host.get("rollouts").number("total") + 1);
        List<HttpResponse<String>> answers = List.of(
                host.call("POST", "machines/" + leaver.id() + "/upgrade", TO_NEXT),
                host.call("POST", request + "/withdraw", ""),
                host.call("POST", request + "/withdraw", ""),
                host.call("POST", machine + "/upgrade", "{\"version\":\"7.0.0\"}"),
                host.call("POST", "rollouts", "{\"version\":\"1.1.0\",\"firstwave\":2}"),
                host.call("POST", "rollouts", TO_NEXT),
                host.call("POST", rollout + "/resume", ""),
                host.call("POST", rollout + "/pause", ""),
                host.call("POST", rollout + "/resume", ""),
                host.call("POST", rollout + "/cancel", ""),
                host.call("POST", rollout + "/pause", ""),
                host.call("POST", machine + "/upgrade", TO_NEXT),
                host.call("DELETE", machine, ""),
                host.call("POST", machine + "/upgrade", TO_NEXT),
                host.call("GET", "requests/none", ""),
                host.callAs(enrolment, "GET", "machines", "").join(),
                leaver.call("leave", new Json()).join(),
                host.call("GET", "machines/" + leaver.id(), ""));
        List<String> brief = new ArrayList<>();
        for (HttpResponse<String> answer : answers) {
            brief.add(answer.statusCode() + " " + find("\"(state|condition|error)\":.*?\"[,}]|^$", answer.body()));
        }
        return brief;
    }

    private SimulatedMachine enrol(String name, boolean running) throws IOException {
        SimulatedMachine machine = new SimulatedMachine(host, enrolment, name, running);
        machines.put(name, machine);
        return machine;
    }

    /** Gives the request's path. */
    private String ask(String machine) throws IOException {
        return "requests/"
                + host.post("machines/" + machine + "/upgrade", TO_NEXT).text("id");
    }

    private List<SimulatedMachine> upgrading() {
        return calling.stream().filter(SimulatedMachine::isUpgrading).toList();
    }

    private void upgradeAllUntil(String rollout, String state) throws IOException {
        await(rollout + " is " + state, () -> {
            for (SimulatedMachine machine : upgrading()) {
                machine.report(0, Example.UPGRADED);
            }
            return !is(rollout, "running");
        });
        assertThat(host.get(rollout).text("state")).as("%s", host.get(rollout)).isEqualTo(state);
    }

    /** The simulated machines call in for as long as this takes, so that none falls silent. */
    private void await(String what, Clock.Condition condition) throws IOException {
        Sandbox.eventually(what, () -> {
            for (SimulatedMachine machine : calling) {
                machine.keepPolling();
            }
            return condition.holds();
        });
    }

    private boolean is(String path, String state) throws IOException {
        return host.get(path).text("state").equals(state);
    }

    private Json first(String list) throws IOException {
        return host.get(list).objects("items", it -> it).getFirst();
    }

    private Instant seenAt(String machine) throws IOException {
        return Instant.parse(host.get("machines/" + machine).text("seenAt"));
    }

    /** Sends a form that signs in, and gives the cookie. */
    private String enter(String path, String form) {
        HttpResponse<String> answer = page("POST", path, "", form);
        assertThat(answer.statusCode()).as(answer.body()).isEqualTo(303);
        return find("^[^;]+", answer.headers().firstValue("Set-Cookie").orElseThrow());
    }

    private String secret(String pattern, String path, String form) {
        return find(pattern, page("POST", path, session, form).body());
    }

    private HttpResponse<String> page(String method, String path, String cookie, String form) {
        return host.send(method, path, form, "Cookie", cookie, "Content-Type", "application/x-www-form-urlencoded")
                .join();
    }

    private static String find(String pattern, String text) {
        Matcher matcher = Pattern.compile(pattern).matcher(text);
        assertThat(matcher.find()).as("%s in %s", pattern, text).isTrue();
        return matcher.group();
    }

    private static Publisher publishTheReleasedExample(Sandbox sandbox) throws IOException {
        Path built = Programs.released().getParent();
        String toml = Files.readString(built.resolveSibling("examples/notes/keelson.toml"));
        Publisher publisher =
                sandbox.publisher(Programs.released(), "notes", toml.substring(toml.indexOf("[service]")));
        publisher.shell().run("cp -Rp \"$1\" .", built + "/notes").exits(0);
        Path build = publisher.shell().home().resolve("notes");
        for (String version : List.of("1.0.0", "1.1.0")) {
            Files.writeString(build.resolve("version"), version + "\n");
            publisher.release(version, build);
        }
        return publisher;
    }
}
