package dev.keelson.e2e.console;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.ElementHandle;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Playwright;
import com.microsoft.playwright.TimeoutError;
import com.microsoft.playwright.options.AriaRole;
import dev.keelson.e2e.harness.Programs;
import dev.keelson.e2e.harness.Sandbox;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;

/** Someone at the system's Chromium who has no mouse. Closing it holds that no script failed and no page overflowed. */
final class Operator implements AutoCloseable {
    /** The widest font that is common. */
    private static final String WIDE_FONT = "DejaVu Sans";

    /** Gives what sticks out of the window or of its card, when the page is set in a font. */
    private static final String OVERFLOWING = """
            font => {
              document.body.style.fontFamily = font;
              const edge = it => it.parentElement.closest(".card, .tiles a, html").getBoundingClientRect().right + 1;
              const found = [...document.querySelectorAll("body *")]
                .filter(it => it.checkVisibility() && it.getBoundingClientRect().right > edge(it))
                .map(it => it.outerHTML.slice(0, 100));
              if (document.documentElement.scrollWidth > innerWidth) found.push("the page");
              document.body.style.fontFamily = "";
              return found.slice(0, 3).join(", ");
            }""";

    final Page page;
    private final Playwright playwright;
    private final List<String> faults = new CopyOnWriteArrayList<>();
    private int loads;

    Operator(Path home) {
        playwright = Playwright.create(
                new Playwright.CreateOptions().setEnv(Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1")));
        page = playwright
                .chromium()
                .launch(new BrowserType.LaunchOptions()
                        .setExecutablePath(Programs.onPath("chromium"))
                        .setEnv(Map.of("HOME", home.toString(), "PATH", "/usr/bin:/bin"))
                        .setArgs(List.of(
                                "--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")))
                .newPage(new Browser.NewPageOptions().setIgnoreHTTPSErrors(true));
        page.setViewportSize(1280, 800);
        page.setDefaultTimeout((double) Sandbox.PATIENCE.toMillis());
        page.onLoad(_ -> loads++);
        page.onPageError(faults::add);
        page.onConsoleMessage(message -> {
            // Chromium also logs each form that is refused, and each refresh that finds no console.
            if (!message.text().matches(".*(status of 40[03]|net::ERR_).*")) {
                faults.add(message.text());
            }
        });
    }

    void follow(String link) {
        enter(page.getByRole(AriaRole.LINK, named(link)));
    }

    void press(String button) {
        enter(button(button));
    }

    /** Sends a form twice, as a double click does when the first click has reached the console. */
    void pressTwice(String button) {
        button(button).evaluate("""
                it => fetch(it.form.action, { method: "POST", body: new URLSearchParams(new FormData(it.form)) })
                  .then(answer => answer.text())""");
        press(button);
    }

    /** Presses Enter on a control, and waits for the page that it leads to. */
    void enter(Locator control) {
        tabTo(control.first());
        enter();
    }

    /** The same, wherever the focus is. */
    void enter() {
        int before = loads;
        page.keyboard().press("Enter");
        page.waitForCondition(() -> loads > before);
    }

    void type(String label, String text) {
        tabTo(field(label));
        page.keyboard().press("Control+A");
        page.keyboard().insertText(text);
    }

    /** Chooses from a list by typing the start of the choice. */
    void choose(String label, String start) {
        tabTo(field(label));
        page.keyboard().type(start);
    }

    void search(String words) {
        follow("Fleet");
        type("Search the machines", words);
        enter();
    }

    void signIn(String name, String password) {
        type("Name", name);
        type("Password", password);
        press("Sign in");
    }

    /** Becomes an operator at a one-time link. */
    void join(String link, String name, String password) {
        page.navigate(link);
        type("Name", name);
        type("Password", password);
        press("Continue");
    }

    Locator field(String label) {
        return page.getByLabel(label, new Page.GetByLabelOptions().setExact(true));
    }

    /** The rows of the page's list. */
    Locator rows() {
        return page.locator("#list tbody tr");
    }

    /** The first thing that the page offers for copying. */
    String copy() {
        return page.locator(".command pre").first().textContent();
    }

    /** Waits for the text, without loading the page again. */
    void sees(String text) {
        sees(page.locator("body"), text);
    }

    /** Waits until this part of the page holds the text. */
    void sees(Locator part, String text) {
        try {
            part.filter(new Locator.FilterOptions().setHasText(text)).first().waitFor();
        } catch (TimeoutError e) {
            throw new AssertionError(
                    part + " never said \"" + text + "\". The page says:\n" + page.innerText("body"), e);
        }
    }

    /** Waits until the row with this name holds the text. */
    void seesRow(String name, String text) {
        sees(page.locator("tr").filter(new Locator.FilterOptions().setHasText(name)), text);
    }

    /** Leaves pictures at both widths in {@code target/screenshots}, and notes what overflows. */
    void looksAt(String name) {
        for (int width : new int[] {320, 1280}) {
            page.setViewportSize(width, 800);
            page.screenshot(new Page.ScreenshotOptions()
                    .setFullPage(true)
                    .setPath(Path.of("target/screenshots", name + "-" + width + ".png")));
            for (String font : List.of("", WIDE_FONT)) {
                if (page.evaluate(OVERFLOWING, font) instanceof String parts && !parts.isEmpty()) {
                    faults.add("%s overflows at %d px %s: %s".formatted(name, width, font, parts));
                }
            }
        }
    }

    @Override
    public void close() {
        playwright.close();
        assertThat(faults).isEmpty();
    }

    private Locator button(String name) {
        return page.getByRole(AriaRole.BUTTON, named(name));
    }

    private static Page.GetByRoleOptions named(String name) {
        return new Page.GetByRoleOptions().setName(name).setExact(true);
    }

    /** Finding a control is slow, so it is found again only if a refresh has replaced it. */
    private void tabTo(Locator control) {
        ElementHandle element = control.elementHandle();
        for (int tabs = 0; tabs < 60; tabs++) {
            switch (String.valueOf(element.evaluate(
                    "it => it === document.activeElement ? 'focused' : it.isConnected ? 'ahead' : 'replaced'"))) {
                case "focused" -> {
                    return;
                }
                case "replaced" -> element = control.elementHandle();
                default -> page.keyboard().press("Tab");
            }
        }
        throw new AssertionError("Tab does not reach " + control);
    }
}
