package dev.keelson.cli.check;

/** How a step ended. */
sealed interface Verdict {
    record Passed(String seen) implements Verdict {}

    record Failed(Fault fault) implements Verdict {}

    /** The product has nothing for the step to try. */
    record Inapplicable(String reason) implements Verdict {}

    /** The step applies, but could not be taken. */
    record Untried(String reason) implements Verdict {}
}
