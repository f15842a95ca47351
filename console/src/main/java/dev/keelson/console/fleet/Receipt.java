package dev.keelson.console.fleet;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keelson.contract.Codes;
import dev.keelson.contract.ExitCodes;
import dev.keelson.json.Json;
import dev.keelson.json.MalformedException;
import java.util.List;

/**
 * How a request ended, in the machine's own words. The machine is not trusted, so its words must only be shown as text.
 *
 * @param code the installer's code for why, or empty
 * @param line one line, of a bounded length
 * @param done what the installer did, for an engineer
 * @param json all that the machine sent
 */
public record Receipt(String operationId, long exitCode, String code, String line, List<String> done, Json json) {
    private static final int LONGEST_LINE = 1000;

    public static Receipt from(Json json) throws MalformedException {
        String line = json.text("line").replaceAll("\\p{C}", " ");
        return new Receipt(
                json.text("operationId").replace('\0', ' '),
                json.number("exitCode"),
                codeIn(json),
                line.length() > LONGEST_LINE ? line.substring(0, LONGEST_LINE) + "…" : line,
                json.has("done") ? json.texts("done") : List.of(),
                json);
    }

    static Receipt stored(String text) {
        try {
            return from(Json.parse(text.getBytes(UTF_8)));
        } catch (MalformedException e) {
            throw new IllegalStateException("a receipt is checked before it is stored", e);
        }
    }

    /** A machine that needs repair reports that, and sends a second receipt once it knows how the request ended. */
    boolean needsRepair() {
        return exitCode == ExitCodes.UNRESOLVED;
    }

    boolean isOfAPin() {
        return exitCode == ExitCodes.HELD && code.equals(Codes.PINNED);
    }

    /** A client of someone's own need not send a code, or may mean something else by it. */
    private static String codeIn(Json json) {
        try {
            return json.text("code");
        } catch (MalformedException none) {
            return "";
        }
    }
}
