package dev.keelson.installer;

import dev.keelson.installer.state.Settings;
import dev.keelson.installer.voice.Outcome;
import dev.keelson.installer.voice.Report;
import dev.keelson.installer.voice.Standing;
import dev.keelson.installer.world.Installation;
import dev.keelson.installer.world.Plan;
import dev.keelson.installer.world.World;
import dev.keelson.transaction.Cause;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** The outcomes whose next step is not the product's own. */
record Reporter(Installation here) {
    Report unresolved(World.Broken broken, Optional<Cause> obstacle, Report.Subject subject) throws IOException {
        Standing now = Standing.NOTHING.withStep(script(List.of("repair")));
        return Report.of(new Outcome.Unresolved(broken.cause(), obstacle, now), subject, here.voice());
    }

    Outcome held(Plan.Hold hold, World world) throws IOException {
        Standing now = here.standing(world);
        return new Outcome.Held(
                hold.cause(),
                switch (hold.way()) {
                    case Plan.Way.None() -> now;
                    case Plan.Way.Command(String line) -> now.withStep(line);
                    case Plan.Way.Script(List<String> arguments) -> now.withStep(script(arguments));
                });
    }

    private String script(List<String> arguments) throws IOException {
        Settings settings = here.preferences().wanted();
        return here.steps().script(settings, arguments);
    }
}
