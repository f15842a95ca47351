package dev.keelson.daemon;

/** A step that the application supplies. */
@FunctionalInterface
public interface Action {
    void run() throws Exception;
}
