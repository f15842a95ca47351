package dev.keelson.e2e.console;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;

/** An operator finds machines. */
record ListFlows(Operator operator) {
    private static final int PAGE = 50;

    void searchFinds(String words, String name) {
        operator.search(words);
        assertThat(operator.rows().locator("th").allInnerTexts()).containsExactly(name);
    }

    void machinesThatNeverCallFallSilent(int count) {
        operator.follow("Fleet");
        operator.sees(operator.page.locator(".tiles a"), count + " Silent");
        operator.looksAt("fleet");
    }

    /** The fleet must be at rest. */
    void eachCountOpensAListOfThatLength(String address, String counts) {
        operator.page.navigate(address);
        int links = operator.page.locator(counts).count();
        assertThat(links).isPositive();
        for (int i = 0; i < links; i++) {
            operator.page.navigate(address);
            Locator link = operator.page.locator(counts).nth(i);
            int count = Integer.parseInt(link.innerText().strip().replaceFirst("(?s)\\D.*", ""));
            operator.enter(link);
            assertThat(operator.page.innerText("#machines h2").strip()).startsWith(count + " ");
            assertThat(operator.rows().count()).isEqualTo(Math.min(count, PAGE));
        }
    }

    void enterTurnsOnePageAfterAnother() {
        operator.follow("Fleet");
        operator.follow("Next");
        operator.page.locator("#next:focus").waitFor();
        operator.enter();
        assertThat(operator.page.inputValue("#pager [name=page]")).isEqualTo("3");
        operator.looksAt("fleet-last-page");
    }
}
