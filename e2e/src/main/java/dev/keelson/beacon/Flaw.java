package dev.keelson.beacon;

/** What is wrong with a release's service. None of it shows in {@code --version}. */
public enum Flaw {
    NONE,
    /** It exits as it starts. */
    CRASHES,
    /** It answers once, and then exits. */
    CRASHES_ONCE_READY,
    /** It runs but never listens, which holds an upgrade in its handover. */
    NEVER_READY,
    /** Only a kill ends it. */
    WILL_NOT_STOP
}
