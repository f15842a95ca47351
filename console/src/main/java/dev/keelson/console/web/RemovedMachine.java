package dev.keelson.console.web;

/** The caller had a machine's token, and that machine has been removed. It is told so, and then stops calling. */
final class RemovedMachine extends RuntimeException {
    private static final long serialVersionUID = 1L;
}
