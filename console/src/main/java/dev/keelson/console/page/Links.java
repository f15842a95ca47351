package dev.keelson.console.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keelson.console.fleet.Filter;
import dev.keelson.console.fleet.Requests;
import dev.keelson.console.rollout.Rollout;
import dev.keelson.console.web.Input;
import dev.keelson.release.Version;
import java.net.URI;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The addresses of pages that take a query. */
public final class Links {
    private Links() {}

    public static String fleet(Filter filter) {
        return to(
                "/",
                "search",
                filter.words(),
                "condition",
                filter.condition().map(Input::word).orElse(""),
                "group",
                filter.group(),
                "version",
                filter.version().map(Version::toString).orElse(""),
                "pinned",
                filter.pinned() ? "true" : "");
    }

    public static String machinesOn(Version version) {
        return fleet(Filter.ALL.on(Optional.of(version)));
    }

    public static String plan(Version version) {
        return plan(version, Optional.empty(), List.of());
    }

    public static String plan(Version version, Optional<Version> from, List<String> groups) {
        String address = to(
                "/rollouts/new",
                "version",
                version.toString(),
                "from",
                from.map(Version::toString).orElse(""));
        for (String group : groups) {
            address = to(address, "group", group);
        }
        return address;
    }

    public static String rollout(Rollout rollout, Requests.Selection selection) {
        return to(
                rollout.page(),
                "standing",
                selection.standing().map(Input::word).orElse(""),
                "wave",
                selection.wave().isPresent() ? String.valueOf(selection.wave().getAsInt()) : "",
                "stage",
                selection.stage().isPresent() ? String.valueOf(selection.stage().getAsInt()) : "");
    }

    public static String page(String address, int page) {
        return to(address, "page", page == 1 ? "" : String.valueOf(page));
    }

    /** Adds names and their values to an address, but for the values that are empty. */
    public static String to(String address, String... query) {
        StringBuilder link = new StringBuilder(address);
        for (int i = 0; i < query.length; i += 2) {
            if (!query[i + 1].isEmpty()) {
                link.append(link.indexOf("?") < 0 ? '?' : '&')
                        .append(query[i])
                        .append('=')
                        .append(URLEncoder.encode(query[i + 1], UTF_8));
            }
        }
        return link.toString();
    }

    /** The names and values in an address, for a form that leads there. */
    public static List<Map.Entry<String, String>> query(String address) {
        return Stream.ofNullable(URI.create(address).getRawQuery())
                .flatMap(query -> Arrays.stream(query.split("&", -1)))
                .map(pair -> pair.split("=", 2))
                .map(pair -> Map.entry(pair[0], URLDecoder.decode(pair[1], UTF_8)))
                .toList();
    }
}
