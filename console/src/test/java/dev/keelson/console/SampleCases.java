package dev.keelson.console;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.keelson.console.access.Audit;
import dev.keelson.console.access.Grant;
import dev.keelson.console.access.Operators.Operator;
import dev.keelson.console.access.Role;
import dev.keelson.console.access.Token;
import dev.keelson.console.fleet.Filter;
import dev.keelson.console.fleet.Machine;
import dev.keelson.console.fleet.Request;
import dev.keelson.console.fleet.Standing;
import dev.keelson.console.rollout.Policy;
import dev.keelson.console.rollout.Rollout;
import dev.keelson.console.rollout.Subscriptions.Subscription;
import dev.keelson.console.web.Submissions;
import dev.keelson.console.webhook.Webhook;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A database as each schema keeps it. Never change a sample: add another. */
abstract class SampleCases extends LiveFleetCases {
    private static final String MACHINE = "kmachine_9d0f5e518e94efdba96b453dfc0ffd825555d4473233b038";
    private static final String SCRIPT = "kapi_9f7927c7173d219f42671d748e14a33f4b77220c4bb3d2f5";
    private static final String VIEWER = "kapi_" + "1".repeat(48);
    private static final String ENROLMENT = "kenrol_" + "2".repeat(48);
    private static final String REMOVED_MACHINE = "kmachine_" + "3".repeat(48);

    SampleCases(Store store) {
        super(store);
    }

    @BeforeEach
    @Override
    void openTheDatabase() {
        // Each test opens its own sample.
    }

    @Test
    void theFirstSchemaMigratesWhole() throws Exception {
        restore(1);
        String machine = identify(MACHINE).orElseThrow();
        assertThat(tokens.find(Grant.Kind.SESSION, passwords.signIn("ops", "a long password"))
                        .orElseThrow()
                        .grant()
                        .role())
                .isEqualTo(Role.ADMIN);
        assertThat(tokens.find(Grant.Kind.API, SCRIPT).orElseThrow().grant())
                .extracting(Grant::name, Grant::role)
                .containsExactly("deploy", Role.ADMIN);
        assertThat(machines.all(Filter.ALL.saying("WEB-1").inGroup("default").on(Optional.of(version("1.1")))))
                .extracting(Machine::id)
                .containsExactly(machine);
        assertThat(requests.ofMachine(machine, 1).items())
                .extracting(Request::line)
                .containsExactly("You are back on 1.1.0.", "Upgraded 1.0.0 → 1.1.0. It is running.");
        assertThat(rollouts.get(1).policy()).isEqualTo(new Policy(1, 500, 10, 5, 60));
        assertIs(1, Rollout.State.HALTED, "Halted: 1 of 1 in wave 1 failed or rolled back, and the limit is 10%.");
        assertThat(rollouts.halted()).containsOnlyKeys(version("2.0.0"));
    }

    @Test
    void theThirdSchemaKeepsRolesGroupsAndMachines() throws Exception {
        restore(3);
        assertThat(operators.all())
                .containsExactly(new Operator("boss", Role.ADMIN), new Operator("ops", Role.OPERATOR));
        assertThat(tokens.find(Grant.Kind.SESSION, passwords.signIn("ops", "a long password")))
                .isPresent();
        assertThat(tokens.find(Grant.Kind.API, VIEWER).map(Token::grant)).contains(Grant.api("board", Role.VIEWER));
        assertThat(tokens.find(Grant.Kind.ENROLMENT, ENROLMENT).map(Token::grant))
                .contains(Grant.enrolment("office", "Zürich"));
        assertThat(new Console("notes", database).publicUrl(Optional.empty())).contains("https://console.example.com");

        assertThat(roster.groups()).containsExactly("Zürich", "canary", "late");
        assertThat(subscriptions.all())
                .containsExactly(new Subscription("late", "beta", new Policy(2, 20, 0, 0, 10), "ops"));
        assertThat(machines.all(Filter.ALL.onlyPinned(true).on(Optional.of(version("1.0")))))
                .extracting(Machine::name, Machine::group, it -> it.status().channel())
                .containsExactly(tuple("web-2", "Zürich", Optional.of("stable")));
        assertThat(machines.all(Filter.ALL.in(Optional.of(Machine.Condition.REMOVED))))
                .extracting(Machine::name, Machine::removedBy, Machine::removedAt)
                .containsExactly(
                        tuple("web-4", Optional.of("ops"), Optional.of(Instant.parse("2026-01-01T00:00:00Z"))));
        assertThat(machines.wasRemoved(REMOVED_MACHINE)).isTrue();
    }

    @Test
    void theThirdSchemaKeepsRolloutsAndTheirRecord() throws Exception {
        restore(3);
        now = Instant.parse("2026-01-01T00:05:00Z");
        assertThat(rollouts.all(1).items())
                .extracting(
                        Rollout::groups, Rollout::channel, Rollout::goesBack, Rollout::hasHalted, Rollout::endedWell)
                .containsExactly(
                        tuple(List.of("late"), Optional.of("beta"), false, false, true),
                        tuple(List.of("canary", "Zürich"), Optional.empty(), true, true, false),
                        tuple(List.of("canary", "Zürich"), Optional.empty(), false, false, true));
        assertIs(1, Rollout.State.DONE, "Upgraded 3 of 5 machines; 1 was pinned and 1 had no build.");
        assertIs(2, Rollout.State.HALTED, "Halted: 1 of 2 in wave 2 failed or rolled back, and the limit is 10%.");
        assertThat(rows(2))
                .extracting(it -> it.machine().name(), Request::standing, Request::goesBack)
                .containsExactly(
                        tuple("web-1", Standing.FAILED, true),
                        tuple("web-5", Standing.UPGRADING, true),
                        tuple("web-0", Standing.UPGRADED, true),
                        tuple("web-2", Standing.PINNED, false),
                        tuple("web-3", Standing.NO_BUILD, false));
        assertThat(situation(2).progress().ofStage(1).total()).isEqualTo(4);

        assertThat(audit.entries("(following beta)", 1).items())
                .extracting(Audit.Entry::line, Audit.Entry::page)
                .containsExactly(tuple("Started rollout 3, of 3.0.0-rc.1, for 1 machine in late.", "/rollouts/3"));
        assertThat(webhook.receiver().orElseThrow().address()).hasToString("http://127.0.0.1:9/hook");
        assertThat(webhook.deliveries())
                .extracting(Webhook.Delivery::state)
                .containsExactly(Webhook.Delivery.State.PENDING, Webhook.Delivery.State.PENDING);
        assertThat(new Submissions(database).once("form", () -> "done twice")).isEqualTo("/rollouts/2");
    }

    private void restore(int version) throws Exception {
        store.restore(Path.of("src/test/resources/samples/console-" + version + ".db"), version);
        super.openTheDatabase();
    }
}
