package dev.keelson.release;

import dev.keelson.json.Json;
import dev.keelson.json.MalformedException;
import java.time.Duration;
import java.util.List;

/**
 * What a release has a machine do for it, so that it runs and stays current with no code of its own.
 *
 * @param updater whether NAME-update goes on PATH
 * @param autostart whether a first install puts the service under the machine's service manager
 * @param listen the sockets that the manager holds for the service, each as a port or as ADDRESS:PORT
 * @param auto whether a first install turns scheduled updates on
 * @param every how often a schedule looks
 */
public record Automation(boolean updater, boolean autostart, List<String> listen, boolean auto, Duration every) {
    public static final Automation NONE = new Automation(false, false, List.of(), false, Duration.ofHours(6));

    /** Follows the product's name, in the name of its updater. */
    public static final String UPDATER_SUFFIX = "-update";

    private static final String BYTE = "(25[0-5]|2[0-4]\\d|1\\d\\d|[1-9]?\\d)";

    /** Whether systemd takes this for a TCP socket. It looks up no names. */
    public static boolean isSocket(String text) {
        return text.matches("((%s(\\.%<s){3}|\\[[0-9A-Fa-f]*:[0-9A-Fa-f:.]+]):)?[1-9]\\d{0,4}".formatted(BYTE))
                && Integer.parseInt(text.substring(text.lastIndexOf(':') + 1)) <= 0xffff;
    }

    public static boolean isPeriod(Duration every) {
        return every.toSeconds() >= 1 && every.compareTo(Duration.ofDays(1)) <= 0;
    }

    boolean isNone() {
        return equals(NONE);
    }

    static Automation from(Json json) throws MalformedException {
        Automation automation = new Automation(
                json.flag("updater"),
                json.flag("autostart"),
                json.texts("listen"),
                json.flag("auto"),
                Description.millis(json, "everyMillis"));
        if (!automation.listen.stream().allMatch(Automation::isSocket) || !isPeriod(automation.every)) {
            throw new MalformedException("its sockets or its schedule are not valid");
        }
        return automation;
    }

    Json toJson() {
        return new Json()
                .put("updater", updater)
                .put("autostart", autostart)
                .put("listen", listen)
                .put("auto", auto)
                .put("everyMillis", every.toMillis());
    }
}
