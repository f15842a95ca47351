package dev.keelson.daemon.rendezvous;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a gate file says. It is one line of fields between tabs, and grows only by further fields:
 *
 * <pre>4242 TAB 1767225600120000 TAB start=5f0c1c0e-7a54-4d2b-9d0a-3b1e6a7c8d90/81234</pre>
 */
public sealed interface Reading {
    record Absent() implements Reading {}

    record Malformed() implements Reading {}

    /**
     * A gate that names a process, which may be long gone.
     *
     * @param micros when it started, by the wall clock
     * @param start its {@code ProcessId.start()}: the boot id and the start ticks, which no step of the clock moves
     */
    record Present(long pid, Optional<Long> micros, Optional<String> start) implements Reading {
        private static final Pattern LINE =
                Pattern.compile("([1-9][0-9]{0,9})(?:\t([0-9]{1,18})(?:\tstart=([^\t]+))?(?:\t.*)?)?");

        String line() {
            return pid + micros.map(at -> "\t" + at).orElse("")
                    + start.map(id -> "\tstart=" + id).orElse("") + "\n";
        }
    }

    static Reading parse(String text) {
        Matcher fields = Present.LINE.matcher(text.strip());
        return fields.matches()
                ? new Present(
                        Long.parseLong(fields.group(1)),
                        Optional.ofNullable(fields.group(2)).map(Long::valueOf),
                        Optional.ofNullable(fields.group(3)))
                : new Malformed();
    }
}
