package dev.keelson.bench;

/**
 * What a simulated machine tells the benchmark, as one line of its process's output.
 *
 * @param at in milliseconds since 1970, as the console's times are
 * @param subject a request's id, or a console's port
 */
record MachineEvent(Kind kind, String machine, long at, String subject) {
    enum Kind {
        ENROLLED,
        /** A call to that console failed, and the one before had not. */
        CUT_OFF,
        /** The first answer to a poll since it enrolled or was cut off. The time is when that poll was sent. */
        HELD,
        OFFERED,
        RAN,
        /** The console acknowledged the receipt. */
        REPORTED
    }

    static MachineEvent parse(String line) {
        String[] words = line.split(" ", -1);
        return new MachineEvent(Kind.valueOf(words[0]), words[1], Long.parseLong(words[2]), words[3]);
    }

    String line() {
        return kind + " " + machine + " " + at + " " + subject;
    }
}
