package dev.keelson.e2e.hosting;

import dev.keelson.e2e.harness.Greeter;
import dev.keelson.e2e.harness.Machine;
import dev.keelson.e2e.harness.Publisher;
import dev.keelson.e2e.harness.Sandbox;
import java.io.IOException;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class KeyRotationTest {
    @AutoClose
    private final Sandbox sandbox = new Sandbox();

    @Test
    void aMachineFollowsNewKeysAndThenRefusesTheRevokedOne() throws IOException {
        Publisher publisher = Greeter.published(sandbox);
        Machine machine = sandbox.machine(publisher).prepared();
        machine.install().exits(0);
        // What someone who kept the old key could sign.
        publisher
                .shell()
                .run("cp -R site old && keelson channel beta 1.0.0 --site old")
                .exits(0);

        publisher.keelson("keys", "rotate").exits(0);
        publisher.keelson("keys", "rotate", "--root").exits(0);
        Greeter.release(publisher, "1.1.0");
        machine.bootstrap("upgrade", "--yes").says(0, "Upgraded 1.0.0 → 1.1.0.");
        Machine fresh = sandbox.machine(publisher).prepared();
        fresh.install("--version", "1.0.0").exits(0);
        fresh.product().says(0, "greeter 1.0.0");

        publisher.shell().run("cp old/channel-beta.json site").exits(0);
        String[] downgrade = {"upgrade", "--channel", "beta", "--allow-downgrade", "--yes", "--json"};
        machine.bootstrap(downgrade).coded(1, "signature_invalid");
        publisher.shell().run("cp old/* site").exits(0);
        machine.bootstrap(downgrade).coded(1, "signature_invalid");
        machine.product().says(0, "greeter 1.1.0");
    }
}
