package dev.keelson.transaction;

/** What the records say of a machine, once unfinished work has had its chance to settle. */
public sealed interface State {
    /** No stable slot has been seeded. */
    record Empty() implements State {}

    /** There is a stable slot, and it can be upgraded. */
    record Stable(Slot slot) implements State {}

    /** An upgrade did not settle, or a repair did not finish. */
    record Unsettled() implements State {}

    /** The records cannot be read. */
    record Corrupt(String detail) implements State {}

    /** A later release of this library wrote the records. Nothing may touch them. */
    record TooNew() implements State {}
}
