package dev.keelson.console.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keelson.contract.Variables;
import dev.keelson.net.ConsoleLink;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLEncoder;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * What a machine's owner types to install the product and join the console.
 *
 * @param site where the install scripts are
 * @param console where machines reach the console
 */
public record JoinCommands(String product, URI site, String console, String token) {
    public String shell() {
        String script = "curl -fsSL " + word(site + "/install.sh") + " | ";
        return script + "sh &&\n" + script + variable() + "=" + token + " sh -s -- join " + word(console);
    }

    public String powerShell() {
        String script = "irm " + word(site + "/install.ps1");
        return script + " | iex\n$env:" + variable() + " = '" + token + "'\n& ([scriptblock]::Create((" + script
                + "))) join " + word(console);
    }

    /** Machines send their tokens only over https, or on loopback. */
    public boolean isSafe() {
        try {
            return ConsoleLink.isConsole(new URI(console));
        } catch (URISyntaxException e) {
            return false;
        }
    }

    private String variable() {
        return product.toUpperCase(Locale.ROOT).replace('-', '_') + "_" + Variables.ENROLMENT_TOKEN;
    }

    /** An address as one word, in either shell. A URL can spell every kind of quote with a percent sign. */
    private static String word(String address) {
        return address.matches("[\\w./:-]+")
                ? address
                : "'"
                        + Pattern.compile("['\u2018-\u201b]")
                                .matcher(address)
                                .replaceAll(quote -> URLEncoder.encode(quote.group(), UTF_8))
                        + "'";
    }
}
