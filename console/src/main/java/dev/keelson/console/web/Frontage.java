package dev.keelson.console.web;

import dev.keelson.console.store.Refusal;
import dev.keelson.net.ConsoleLink;
import io.javalin.http.Context;
import java.net.InetAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.jetty.util.HostPort;
import org.eclipse.jetty.util.InetAddressSet;

/**
 * How the console is reached from outside, which only its operator can know when a proxy is in front of it.
 *
 * @param publicUrl a scheme and a host, with no path
 */
public record Frontage(Optional<URI> publicUrl, Predicate<InetAddress> isTrustedProxy) {
    private static final Pattern ORIGIN = Pattern.compile("https?://[^/]+");

    /** A trusted proxy is an address, or a range such as {@code 10.0.0.0/8}. */
    public static Frontage of(Optional<String> publicUrl, List<String> trustedProxies) {
        InetAddressSet trusted = new InetAddressSet();
        for (String proxy : trustedProxies) {
            try {
                InetAddress.ofLiteral(proxy.replaceFirst("/\\d{1,3}$", "")); // Jetty would look a name up.
                trusted.add(proxy);
            } catch (IllegalArgumentException e) {
                throw Refusal.invalid("A trusted proxy is an IP address, or a range such as 10.0.0.0/8, and \"" + proxy
                        + "\" is neither.");
            }
        }
        return new Frontage(publicUrl.map(Frontage::checked), trusted);
    }

    /** The console's address, for links and commands. Unless it was given, it is where the browser says that it is. */
    public String address(Context context) {
        return publicUrl.map(URI::toString).orElseGet(() -> {
            // The pages give their address only to this console, so a referrer that the browser calls its own is ours.
            Matcher referrer = ORIGIN.matcher(String.valueOf(context.header("Referer")));
            boolean own = "same-origin".equals(context.header("Sec-Fetch-Site")) && referrer.lookingAt();
            return own ? referrer.group() : "http://" + context.host();
        });
    }

    /**
     * The caller's address. Each proxy adds its own caller to the end of {@code X-Forwarded-For}, so the header is read
     * from there, for as long as the one who added an entry is trusted. The rest is the caller's own word.
     */
    public String client(Context context) {
        List<String> chain = Collections.list(context.req().getHeaders("X-Forwarded-For")).stream()
                .flatMap(header -> Arrays.stream(header.split(",", -1)))
                .toList();
        InetAddress client = InetAddress.ofLiteral(context.req().getRemoteAddr());
        for (String entry : chain.reversed()) {
            if (!isTrustedProxy.test(client)) {
                break;
            }
            try {
                client = InetAddress.ofLiteral(new HostPort(entry.strip()).getHost());
            } catch (IllegalArgumentException unreadable) {
                break;
            }
        }
        return client.getHostAddress();
    }

    private static URI checked(String typed) {
        try {
            URI address = new URI(typed.strip().replaceFirst("/+$", ""));
            if (ConsoleLink.isConsole(address) && address.getRawPath().isEmpty()) {
                return address;
            }
        } catch (URISyntaxException e) {
            // It gets the refusal below.
        }
        throw Refusal.invalid("A public address is like https://console.example.com: https, and with no path.");
    }
}
