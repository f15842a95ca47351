package dev.keelson.cli.config;

import dev.keelson.cli.refusal.Refusal;

/** A place in a file, to blame. */
record Line(String file, int number) {
    Refusal refuse(String message) {
        return new Refusal(file + ":" + number + ": " + message);
    }
}
