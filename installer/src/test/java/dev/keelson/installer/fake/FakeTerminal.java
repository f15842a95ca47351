package dev.keelson.installer.fake;

import dev.keelson.os.Command;
import dev.keelson.os.Disk;
import dev.keelson.os.Terminal;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Queue;

/** A person with their answers ready. They give one to each question, and log in if their answer to the setup is "y". */
public final class FakeTerminal implements Terminal {
    /** Each question that they saw, and "login" for the product's first setup. */
    public final List<String> asked = new ArrayList<>();

    private final Disk disk;
    private final Queue<String> answers;

    public FakeTerminal(Disk disk, List<String> answers) {
        this.disk = disk;
        this.answers = new ArrayDeque<>(answers);
    }

    @Override
    public Optional<String> ask(String question) {
        asked.add(question);
        return Optional.ofNullable(answers.poll());
    }

    @Override
    public Optional<String> askSecret(String question) {
        return ask(question);
    }

    @Override
    public int run(Command command) throws IOException {
        if (!ask(command.words().getLast()).equals(Optional.of("y"))) {
            return 1;
        }
        disk.ensureDirectory(Disk.parentOf(FakeProcesses.LOGIN), 0700);
        disk.replace(FakeProcesses.LOGIN, new byte[0], 0600);
        return 0;
    }
}
