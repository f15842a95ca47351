package dev.keelson.installer.voice;

/** Something beside the outcome that the person has to know. Paths and commands are ready to be typed. */
public sealed interface Remark {
    /** A shell profile now leads to the command. */
    record OnPath() implements Remark {}

    /** No profile could be edited. */
    record PathStep(String command) implements Remark {}

    /** The name leads to another program first. */
    record Shadowed(String other) implements Remark {}

    /** An occupant was moved out of the way. */
    record MovedAside(String from, String to, String back) implements Remark {}
}
