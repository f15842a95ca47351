package dev.keelson.console;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.keelson.console.access.Operators;
import dev.keelson.console.access.Token.Kind;
import dev.keelson.console.access.Tokens;
import java.time.Duration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

abstract class AccessCases extends StoreCases {
    private static final String PASSWORD = "caf\u00e9 au lait, twice";

    private Tokens tokens;
    private Operators operators;

    AccessCases(Store store) {
        super(store);
    }

    @BeforeEach
    void createTheRegisters() {
        tokens = new Tokens(database);
        operators = new Operators(database, tokens);
    }

    @Test
    void aTokenOpensOnlyItsOwnDoorUntilItIsRevokedAndNoSecretIsStored() {
        String secret = tokens.issue(Kind.API, "deploy", "ops");
        String machine = machines.enrol("web", running("1.0"), "office").token();
        String session = operators.join(operators.invite(Operators.COMMAND_LINE), "ops", PASSWORD);

        assertThat(tokens.find(Kind.ENROLMENT, secret)).isEmpty();
        assertThat(machines.identify(secret)).isEmpty();
        for (String table : new String[] {"token", "machine", "operator"}) {
            String rows = database.read(handle ->
                    handle.select("select * from " + table).mapToMap().list().toString());
            assertThat(rows).hasSizeGreaterThan(50).doesNotContain(secret, machine, session, PASSWORD);
        }
        tokens.revoke(tokens.find(Kind.API, secret).orElseThrow().id());
        assertThat(tokens.find(Kind.API, secret)).isEmpty();
    }

    @Test
    void anInvitationWorksOnceAndForADayAndARefusalDoesNotUseItUp() {
        String first = operators.invite(Operators.COMMAND_LINE);
        String leftOver = operators.invite(Operators.COMMAND_LINE);

        assertThatThrownBy(() -> operators.join(first, "ops", "short")).hasMessageContaining("at least 12");
        operators.join(first, "ops", PASSWORD);
        assertThatThrownBy(() -> operators.join(first, "other", PASSWORD)).hasMessage("There is no such invitation.");
        assertThat(operators.isInvited(leftOver)).isFalse();

        String second = operators.invite("ops");
        assertThat(operators.isInvited(second)).isTrue();
        pass(Duration.ofDays(1));
        assertThat(operators.isInvited(second)).isFalse();
    }

    @Test
    void aNameAndAPasswordMatchAsAnotherKeyboardTypesThem() {
        operators.join(operators.invite(Operators.COMMAND_LINE), "ops", PASSWORD);

        assertThat(tokens.find(Kind.SESSION, operators.signIn("Ops ", "cafe\u0301 au lait, twice")))
                .isPresent();
        assertThatThrownBy(() -> operators.signIn("ops", "another password")).hasMessageContaining("do not match");
        assertThatThrownBy(() -> operators.signIn("nobody", PASSWORD)).hasMessageContaining("do not match");
    }

    @Test
    void onlyTheCommandLineResetsAPasswordAndThatOrARemovalEndsTheSessions() {
        String old = operators.join(operators.invite(Operators.COMMAND_LINE), "ops", PASSWORD);
        operators.join(operators.invite("ops"), "oncall", PASSWORD);

        assertThatThrownBy(() -> operators.join(operators.invite("oncall"), "ops", PASSWORD))
                .hasMessageContaining("already");
        String fresh = operators.join(operators.invite(Operators.COMMAND_LINE), "ops", "a new password");
        assertThat(tokens.find(Kind.SESSION, old)).isEmpty();
        assertThatThrownBy(() -> operators.remove("ops", "ops")).hasMessageContaining("Only another");
        operators.remove("ops", "oncall");
        assertThat(tokens.find(Kind.SESSION, fresh)).isEmpty();
        assertThat(operators.all()).containsExactly("oncall");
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
}
