package dev.keelson.installer;

import dev.keelson.fakedisk.Fault;

/**
 * One thing that goes wrong in one run.
 *
 * @param at the index of the effect
 * @param seed chooses what a power cut loses, and which run comes next and how soon
 */
record Strike(Fault.Kind fault, int at, Aftermath aftermath, int seed) {
    /** What follows the run. */
    enum Aftermath {
        NOTHING,
        POWER_CUT,
        /** A power cut, after which a service that the person wants is started from whatever the command is then. */
        REBOOT
    }

    static Strike parse(String text) {
        String[] parts = text.split(":", -1);
        return new Strike(
                Fault.Kind.valueOf(parts[0]),
                Integer.parseInt(parts[1]),
                Aftermath.valueOf(parts[2]),
                Integer.parseInt(parts[3]));
    }

    boolean kills() {
        return fault == Fault.Kind.CRASH_BEFORE || fault == Fault.Kind.CRASH_AFTER;
    }

    @Override
    public String toString() {
        return fault + ":" + at + ":" + aftermath + ":" + seed;
    }
}
