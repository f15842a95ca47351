package dev.keelson.installer;

import dev.keelson.installer.state.Installed;
import dev.keelson.installer.state.Receipt;
import dev.keelson.installer.voice.Failure;
import dev.keelson.installer.voice.Report;
import dev.keelson.installer.voice.Standing;
import dev.keelson.installer.world.Installation;
import dev.keelson.installer.world.Survey;
import dev.keelson.os.Command;
import dev.keelson.release.Description.Setup;
import dev.keelson.transaction.Cause;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/**
 * The product's first setup, and the start that follows it. The install has its receipt by then, so whatever happens here
 * leaves a usable installation.
 */
record FirstSetup(Installed release, Command command, Report installed) {
    /** Present when a fresh install, with a person there, has left a step that the product can take them through. */
    static Optional<FirstSetup> after(Report report, Installation here) throws IOException {
        boolean due = report.outcome() == Report.Kind.INSTALLED && !report.replayed() && report.nextStep() != null;
        if (!due || here.machine().person().isEmpty()) {
            return Optional.empty();
        }
        Optional<Installed> release = new Survey(here).world().release();
        Optional<List<String>> arguments =
                release.flatMap(it -> it.description().setup()).flatMap(Setup::run);
        return arguments.map(words ->
                new FirstSetup(release.orElseThrow(), here.product().command(release.orElseThrow(), words), report));
    }

    /** Under the lock again, once the person is done. */
    Report finish(Installation here) throws IOException {
        if (!new Survey(here).world().release().equals(Optional.of(release))
                || here.ledger().active().isPresent()) {
            return installed;
        }
        Standing now = here.standing(release, false);
        if (now.nextStep().isPresent()) {
            return installed;
        }
        Optional<Cause> failure = release.service().isPresent() ? start(here) : Optional.empty();
        Report report = installed.afterSetup(release.service().isPresent() && failure.isEmpty(), failure);
        Optional<Receipt> receipt =
                here.ledger().receipt(String.valueOf(installed.subject().id()));
        if (receipt.isPresent()) {
            here.ledger().amend(receipt.get(), report);
        }
        return report;
    }

    private Optional<Cause> start(Installation here) throws IOException {
        try {
            here.services().start(release);
            here.services().readBack(release);
            here.ledger().note("started the service after its first setup");
            return Optional.empty();
        } catch (Failure failure) {
            failure.detail().ifPresent(here.ledger()::note);
            here.services().stop(release);
            return Optional.of(failure.cause());
        }
    }
}
