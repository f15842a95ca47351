package dev.keelson.e2e.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keelson.e2e.harness.Sandbox;
import java.io.IOException;

/** An admin makes enrolment tokens, and ends what they began. */
record EnrolmentFlows(Operator admin) {
    /** What the page of a new token shows. */
    record Enrolment(String commands, String token) {
        String install() {
            return commands.substring(0, commands.indexOf(" &&\n"));
        }

        String join() {
            return commands.substring(commands.indexOf('\n') + 1);
        }
    }

    Enrolment tokenFor(String group) {
        fill(group);
        admin.press("Make the token");
        return shown();
    }

    Enrolment aMistakeADoubleClickAndAReloadMakeOneToken(String group) {
        fill(group);
        admin.type("Group", "(" + group + ")");
        admin.press("Make the token");
        admin.sees(admin.page.locator("#group-notes"), "A group is one line");
        assertThat(admin.field("Name").inputValue()).isEqualTo(group + " machines");
        assertThat(admin.field("Group").inputValue()).isEqualTo("(" + group + ")");
        admin.looksAt("form-error");

        admin.type("Group", group);
        admin.pressTwice("Make the token");
        Enrolment enrolment = shown();
        admin.page.reload();
        assertThat(shown()).isEqualTo(enrolment);
        admin.looksAt("enrolment");
        admin.follow("Access");
        assertThat(admin.page.getByText("Enrolment, into " + group).count()).isEqualTo(1);
        return enrolment;
    }

    void revokingAsksFirst(String group) {
        admin.follow("Access");
        admin.follow("Revoke " + group + " machines");
        admin.sees("No more machines can join with it.");
        admin.looksAt("revoke");
        admin.press("Revoke it");
        assertThat(admin.page.innerText("main")).contains("Tokens and links").doesNotContain(group + " machines");
    }

    void aRemovedMachineIsToldAndKeepsItsHistory(BusyBox.Host host) throws IOException {
        admin.search(host.name());
        admin.follow(host.name());
        admin.follow("Remove from the fleet");
        admin.sees("Remove " + host.name() + "?");
        admin.looksAt("remove");
        admin.press("Remove it");
        Sandbox.eventually(
                "the machine knows",
                () -> host.machine().bootstrap("status").output().contains("removed"));

        admin.search(host.name());
        admin.follow("1 removed machine");
        admin.follow(host.name());
        admin.sees("Removed by " + AccessFlows.ADMIN);
        admin.sees("Asked for " + BusyBox.BAD);
        admin.looksAt("machine-removed");
    }

    private void fill(String group) {
        admin.follow("Access");
        admin.follow("Make an enrolment token");
        admin.type("Name", group + " machines");
        admin.type("Group", group);
    }

    private Enrolment shown() {
        admin.sees("Copy it now");
        return new Enrolment(
                admin.copy(), admin.page.locator(".command pre").last().textContent());
    }
}
