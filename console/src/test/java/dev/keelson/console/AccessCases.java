package dev.keelson.console;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.keelson.console.access.Audit;
import dev.keelson.console.access.Grant;
import dev.keelson.console.access.Grant.Kind;
import dev.keelson.console.access.Operators;
import dev.keelson.console.access.Role;
import dev.keelson.console.access.Token;
import dev.keelson.console.rollout.Policy;
import dev.keelson.console.store.Refusal;
import java.time.Duration;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;

abstract class AccessCases extends StoreCases {
    private static final String PASSWORD = "caf\u00e9 au lait, twice";

    AccessCases(Store store) {
        super(store);
    }

    @Test
    void aTokenOpensOnlyItsOwnDoorUntilItIsRevokedAndNoSecretIsStored() {
        String secret = tokens.issue(Grant.api("deploy", Role.VIEWER), "ops");
        String machine = roster.enrol("web", running("1.0"), Grant.enrolment("office", "default"))
                .token();
        String session = join("ops", Role.ADMIN);
        assertThat(tokens.find(Kind.ENROLMENT, secret)).isEmpty();
        assertThat(identify(secret)).isEmpty();
        for (String table : new String[] {"token", "machine", "operator", "audit"}) {
            String rows = database.read(handle ->
                    handle.select("select * from " + table).mapToMap().list().toString());
            assertThat(rows).hasSizeGreaterThan(50).doesNotContain(secret, machine, session, PASSWORD);
        }
        tokens.revoke(tokens.find(Kind.API, secret).orElseThrow().id(), "ops");
        assertThat(tokens.find(Kind.API, secret)).isEmpty();
    }

    @Test
    void anInvitationWorksOnceAndForADayAndARefusalDoesNotUseItUp() {
        String first = invite(Role.ADMIN);
        String leftOver = invite(Role.ADMIN);
        assertThatThrownBy(() -> passwords.useLink(first, "ops", "short")).hasMessageContaining("at least 12");
        assertThatThrownBy(() -> passwords.useLink(first, "(command line)", PASSWORD))
                .hasMessageContaining("no brackets");
        passwords.useLink(first, "ops", PASSWORD);
        assertThatThrownBy(() -> passwords.useLink(first, "other", PASSWORD)).hasMessage("There is no such link.");
        assertThat(passwords.link(leftOver)).isEmpty();

        String second = invite(Role.VIEWER);
        assertThat(passwords.link(second)).isPresent();
        pass(Duration.ofDays(1));
        assertThat(passwords.link(second)).isEmpty();
    }

    @Test
    void aNameAndAPasswordMatchAsAnotherKeyboardTypesThem() {
        join("\u00f6\u200dps \ud83d\udee0\ufe0f", Role.ADMIN);
        String session = passwords.signIn("O\u0308ps \ud83d\udee0 ", "cafe\u0301 au lait, twice");
        String name = tokens.find(Kind.SESSION, session).orElseThrow().holder();
        assertThatThrownBy(() -> passwords.signIn(name, "another password")).hasMessageContaining("do not match");
        assertThatThrownBy(() -> passwords.signIn("nobody", PASSWORD)).hasMessageContaining("do not match");

        String web = enrol("web");
        requests.ask(web, site.shelf().offer("2.0.0"), name);
        assertThat(poll(web, running("1.0.0")).orElseThrow().approver())
                .as("as a machine takes it")
                .matches("\u00f6ps \\P{C}+");
    }

    @Test
    void anInvitationNeverTakesOverAnAccountAndAResetNeverMakesOne() {
        String old = join("ops", Role.VIEWER);
        assertThatThrownBy(() -> join("O\u200dPS", Role.ADMIN)).hasMessageContaining("already an operator");

        String reset = tokens.issue(Grant.reset(operators.find("ops").orElseThrow()), Operators.COMMAND_LINE);
        String fresh = passwords.useLink(reset, "opz", "a new password");
        assertThat(tokens.find(Kind.SESSION, old)).isEmpty();
        assertThat(tokens.find(Kind.SESSION, fresh).orElseThrow().holder()).isEqualTo("ops");
        assertThat(operators.all()).containsExactly(new Operators.Operator("ops", Role.VIEWER));
    }

    @Test
    void changingOnesPasswordTakesTheOldOneAndEndsTheOtherSessions() {
        String other = join("ops", Role.VIEWER);
        String own = passwords.signIn("ops", PASSWORD);
        Token session = tokens.find(Kind.SESSION, own).orElseThrow();
        assertThatThrownBy(() -> passwords.change(session, "a guess", "a new password"))
                .hasMessageContaining("not your current");
        passwords.change(session, PASSWORD, "a new password");
        passwords.change(session, PASSWORD, "a new password");
        assertThat(tokens.find(Kind.SESSION, other)).isEmpty();
        assertThat(tokens.find(Kind.SESSION, own)).isPresent();
    }

    @Test
    void onlyAnotherAdminChangesOrRemovesAnOperatorWhoseSessionsLinksAndTokensFollow() {
        join("boss", Role.ADMIN);
        String session = join("ops", Role.ADMIN);
        String script = tokens.issue(Grant.api("deploy", Role.OPERATOR), "ops");
        String link = tokens.issue(Grant.invitation(Role.ADMIN), "ops");
        assertThatThrownBy(() -> operators.remove("ops", true, "ops")).hasMessageContaining("Only another admin");

        operators.setRole("ops", Role.VIEWER, "boss");
        assertThat(tokens.find(Kind.SESSION, session).orElseThrow().grant().role())
                .isEqualTo(Role.VIEWER);
        assertThat(passwords.link(link)).isEmpty();
        assertThatThrownBy(() -> operators.setRole("boss", Role.VIEWER, "ops"))
                .hasMessageContaining("Only another admin");

        operators.remove("ops", true, "boss");
        assertThat(tokens.find(Kind.SESSION, session)).isEmpty();
        assertThat(tokens.find(Kind.API, script)).isEmpty();
        assertThat(audit.entries("boss", 1).items())
                .extracting(Audit.Entry::line)
                .startsWith(
                        "Revoked the API token “deploy”, with the role operator.",
                        "Removed the operator ops.",
                        "Made ops a viewer.");
    }

    @Test
    void whatIsDoneToTheFleetIsInTheAuditLogAndWhatIsRefusedIsNot() {
        String web = enrol("web");
        requests.withdraw(ask(web, "2.0.0").id(), "oncall");
        assertThatThrownBy(() -> ask(web, "0.9")).isInstanceOf(Refusal.class);
        start("2.0.0", Policy.USUAL);
        steering.pause(1, "oncall");
        steering.resume(1, OptionalInt.empty(), site.shelf(), "ops");
        steering.cancel(1, site.shelf(), "ops");
        roster.move(web, "lab", "ops");
        subscriptions.follow("lab", "stable", Policy.USUAL, site.shelf(), "ops");
        webhook.set("https://hooks.example.com/a-secret", "boss");
        roster.remove(web, "oncall");
        assertThat(audit.entries("", 1).items().reversed())
                .extracting(entry -> entry.by() + ": " + entry.line())
                .containsExactly(
                        "ops: Asked web to go from 1.0.0 to 2.0.0.",
                        "oncall: Withdrew the request that web go to 2.0.0.",
                        "ops: Started rollout 1, of 2.0.0, for 1 machine.",
                        "oncall: Paused rollout 1, of 2.0.0.",
                        "ops: Resumed rollout 1, of 2.0.0.",
                        "ops: Cancelled rollout 1, of 2.0.0.",
                        "ops: Moved web from the group default to lab.",
                        "ops: Set the group lab to follow the channel stable.",
                        "boss: Set the webhook to an address at hooks.example.com.",
                        "oncall: Removed the machine web.");
    }

    @Test
    void theDatabaseOfAnotherProductOrOfALaterKeelsonIsRefused() {
        assertThatThrownBy(() -> open("caddy")).hasMessage("it holds the fleet of notes, and this is caddy");
        database.change(handle -> handle.execute("""
                insert into flyway_schema_history
                    (installed_rank, version, description, type, script, checksum, installed_by, execution_time, success)
                values (99, '99', 'later', 'SQL', 'V99__later.sql', 1, 'keelson', 1, true)"""));
        assertThatThrownBy(() -> open("notes")).hasMessageContaining("a later Keelson");
    }

    private String invite(Role role) {
        return tokens.issue(Grant.invitation(role), Operators.COMMAND_LINE);
    }

    private String join(String name, Role role) {
        return passwords.useLink(invite(role), name, PASSWORD);
    }
}
