package dev.keelson.installer.product;

import dev.keelson.os.LiveProcess;
import dev.keelson.os.ProcessId;
import java.nio.file.Path;
import java.util.List;

/**
 * A process that the OS shows to be running one of the installation's programs.
 *
 * @param arguments the product's own, without an interpreter's or a launcher's
 */
record Member(LiveProcess process, Path program, List<String> arguments) {
    ProcessId id() {
        return process.id();
    }

    boolean leadsWith(List<String> words) {
        return arguments.size() >= words.size()
                && arguments.subList(0, words.size()).equals(words);
    }
}
