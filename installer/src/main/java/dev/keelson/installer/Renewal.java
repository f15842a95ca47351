package dev.keelson.installer;

import dev.keelson.installer.request.Request;
import dev.keelson.installer.world.Installation;
import dev.keelson.installer.world.Plan;
import dev.keelson.installer.world.World;
import dev.keelson.release.InstallerDocument;
import java.io.IOException;
import java.util.Optional;

/** Gives a request up to a newer installer on the site, before anything is asked or recorded of it. */
record Renewal(Installation here, Request request) {
    /** Ends this launch with no outcome. The script launches the newer installer, or failing that this one again. */
    static final class Offered extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    /** Returns if this installer is to serve the request itself. */
    void consider(World world) throws IOException {
        if (!here.kept().mayRenew() || !needsSite(world)) {
            return;
        }
        Optional<InstallerDocument> installer = here.site().installer();
        if (installer.isPresent() && here.kept().offer(installer.get())) {
            here.machine().interrupts().defer();
            if (world instanceof World.Managed) {
                here.site().remember();
            }
            throw new Offered();
        }
    }

    /** A named version that is here already, or is refused, has its answer offline. */
    private boolean needsSite(World world) {
        return request.version()
                .map(version -> Plan.withTarget(request, world, version) instanceof Plan.Act)
                .orElse(true);
    }
}
