package dev.keelson.e2e.console;

import static org.assertj.core.api.Assertions.assertThat;

/** Operators come and go, and take turns at one browser. Each flow begins and ends with the admin signed in. */
record AccessFlows(Operator browser, String console) {
    static final String ADMIN = "zoë";

    private static final String PASSWORD = "a long password";
    private static final String COLLEAGUE = "سارة";

    void theFirstAdminJoinsAt(String link) {
        assertThat(link).startsWith(console + "/join/");
        browser.page.navigate(link);
        browser.looksAt("join");
        browser.join(link, ADMIN, PASSWORD);
        browser.sees("No machine has joined yet");
        browser.looksAt("fleet-empty");
    }

    void aViewerOnlyLooksAndChangesTheirOwnPassword() {
        browser.follow("Access");
        browser.follow("Invite someone");
        browser.choose("Role", "viewer");
        browser.join(takeLink(), COLLEAGUE, "the first password");
        assertThat(browser.page.innerText("body"))
                .contains(COLLEAGUE)
                .doesNotContain("Roll out", "Add machines", "Access");
        browser.page.navigate(console + "/access");
        browser.sees("That takes an admin");
        browser.looksAt("forbidden");

        browser.follow(COLLEAGUE);
        browser.type("Current password", "the first password");
        browser.type("New password", "the second password");
        browser.press("Change it");
        browser.sees("The new password is in force.");
        browser.press("Sign out");
        browser.signIn(COLLEAGUE, "the first password");
        browser.sees("That name and password do not match.");
        browser.looksAt("sign-in");
        browser.signIn(COLLEAGUE, "the second password");
        signInReturnsToThePageAskedFor();
    }

    void aResetLinkIsForOneOperator() {
        browser.follow("Change the role of " + COLLEAGUE);
        browser.choose("Role", "admin");
        browser.press("Save");
        browser.follow("Reset the password of " + COLLEAGUE);
        browser.page.navigate(takeLink());
        browser.sees("A new password for " + COLLEAGUE);
        browser.type("Password", "the third password");
        browser.press("Continue");
        browser.sees(browser.page.locator("header"), COLLEAGUE);

        browser.follow("Access");
        browser.follow("Make an API token");
        browser.type("Name", "deploy script");
        browser.press("Make the token");
        signInReturnsToThePageAskedFor();
    }

    void removingAnOperatorRevokesTheirTokens() {
        browser.sees("deploy script");
        browser.looksAt("access");
        browser.follow("Remove " + COLLEAGUE);
        browser.sees("Revoke the token that they made");
        browser.looksAt("remove-operator");
        browser.press("Remove them");
        assertThat(browser.page.innerText("main")).contains("Operators").doesNotContain(COLLEAGUE, "deploy script");
    }

    void theAuditLogSaysWhoDidWhat() {
        browser.follow("Audit");
        browser.seesRow(ADMIN, "Paused rollout 1");
        browser.seesRow(ADMIN, "Removed the operator " + COLLEAGUE);
        browser.seesRow(COLLEAGUE, "Changed their password.");
        browser.looksAt("audit");
    }

    private String takeLink() {
        browser.press("Make the link");
        String link = browser.copy();
        assertThat(link).startsWith(console + "/join/");
        browser.press("Sign out");
        return link;
    }

    private void signInReturnsToThePageAskedFor() {
        browser.press("Sign out");
        browser.page.navigate(console + "/access");
        browser.signIn(ADMIN, PASSWORD);
        assertThat(browser.page.url()).isEqualTo(console + "/access");
    }
}
