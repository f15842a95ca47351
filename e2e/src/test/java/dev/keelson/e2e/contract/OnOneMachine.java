package dev.keelson.e2e.contract;

import dev.keelson.e2e.harness.Machine;
import dev.keelson.e2e.harness.Notes;
import dev.keelson.e2e.harness.Sandbox;
import dev.keelson.e2e.harness.Shell;
import java.io.IOException;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;

/** Gives each test a machine of its own, which has nothing installed. */
abstract class OnOneMachine {
    @AutoClose
    final Sandbox sandbox = new Sandbox();

    Notes notes;
    Machine machine;
    Shell shell;

    @BeforeEach
    void newMachine() throws IOException {
        notes = new Notes(sandbox);
        machine = notes.machine();
        shell = machine.shell();
    }
}
