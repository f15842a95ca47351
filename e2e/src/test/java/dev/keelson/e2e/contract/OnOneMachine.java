package dev.keelson.e2e.contract;

import dev.keelson.e2e.harness.Machine;
import dev.keelson.e2e.harness.Notes;
import dev.keelson.e2e.harness.Sandbox;
import dev.keelson.e2e.harness.Shell;
import java.io.IOException;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;

/** Gives each test a machine of its own, which has nothing installed. */
public abstract class OnOneMachine {
    @AutoClose
    protected final Sandbox sandbox = new Sandbox();

    protected Notes notes;
    protected Machine machine;
    protected Shell shell;

    @BeforeEach
    protected void newMachine() throws IOException {
        notes = new Notes(sandbox);
        machine = notes.machine();
        shell = machine.shell();
    }
}
