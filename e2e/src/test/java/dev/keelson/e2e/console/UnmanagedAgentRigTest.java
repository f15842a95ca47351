package dev.keelson.e2e.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keelson.e2e.harness.Job;
import dev.keelson.e2e.harness.Machine;
import dev.keelson.e2e.harness.Notes;
import dev.keelson.e2e.harness.Result;
import dev.keelson.e2e.harness.Sandbox;
import dev.keelson.json.Json;
import dev.keelson.os.Processes;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The agent where no service manager serves the home, as in a container. */
@Tag("rig")
class UnmanagedAgentRigTest {
    @AutoClose
    private final Sandbox sandbox = new Sandbox();

    private ConsoleHost host;
    private Notes notes;

    @AfterEach
    void closeTheHost() throws IOException {
        host.close();
    }

    @Test
    void itOutlastsAKillAnOutageAndADeadUpgradeAndLeavesNoProcess() throws IOException {
        notes = new Notes(sandbox);
        Machine machine = notes.machine();
        host = new ConsoleHost(sandbox, Notes.publisher());
        Job console = host.serve();
        machine.shell().export("NOTES_ENROLMENT_TOKEN", host.issueTokens());
        notes.install("1.0.0");
        machine.bootstrap("start").says(0, "notes 1.0.0 is running.");

        assertThat(machine.bootstrap("join", host.address()).exits(0).line())
                .contains("Its agent will not start at boot, because ");
        String id = host.get("machines").objects("items", it -> it.text("id")).getFirst();
        long first = agent();
        host.shell().run("kill -9 " + first).exits(0);
        Sandbox.eventually("another agent runs", () -> agent() != first);

        long second = agent();
        machine.shell()
                .run(
                        "cd \"$1\"; cp bootstrap renewed; mv renewed bootstrap",
                        machine.state().toString())
                .exits(0);
        Sandbox.eventually("the agent follows the kept script", () -> agent() != second);

        notes.acquire("1.1.0", Notes.Habit.PAUSES_BEFORE_READY);
        String request = "requests/"
                + host.post("machines/" + id + "/upgrade", "{\"version\":\"1.1.0\"}")
                        .text("id");
        Sandbox.eventually("the handover begins", () -> notes.started().contains("1.1.0"));
        console.signal("KILL").result();
        long installer = Long.parseLong(
                Files.readString(machine.state().resolve("spawn.pid")).strip());
        host.shell()
                .run("kill -9 -"
                        + Processes.local().find(installer).orElseThrow().session())
                .exits(0);
        Sandbox.eventually("the agent has it settled", () -> notes.running().equals(List.of("1.0.0")));

        host.serve();
        Sandbox.eventually("the receipt arrives", () -> host.get(request).has("receipt"));
        assertThat(host.get(request).object("receipt").text("code")).isEqualTo("interrupted");
        Result left = machine.bootstrap("uninstall").says(0, "Removed notes 1.0.0. Your data was not touched.");
        assertThat(notes.pids()).as("%s", left).isEmpty();
    }

    private long agent() throws IOException {
        return Json.parse(Files.readAllBytes(notes.machine().state().resolve("agent/agent.json")))
                .number("pid");
    }
}
