package dev.keelson.installer.world;

import dev.keelson.installer.machine.Machine;
import dev.keelson.installer.path.CommandFile;
import dev.keelson.installer.path.NewTerminals;
import dev.keelson.installer.path.SearchPath;
import dev.keelson.installer.path.Steps;
import dev.keelson.installer.product.Identity;
import dev.keelson.installer.product.Observer;
import dev.keelson.installer.product.Product;
import dev.keelson.installer.product.Services;
import dev.keelson.installer.request.Environment;
import dev.keelson.installer.request.Launch;
import dev.keelson.installer.request.Request;
import dev.keelson.installer.site.Site;
import dev.keelson.installer.site.Staging;
import dev.keelson.installer.state.Installed;
import dev.keelson.installer.state.KeptInstaller;
import dev.keelson.installer.state.Layout;
import dev.keelson.installer.state.Ledger;
import dev.keelson.installer.state.Preferences;
import dev.keelson.installer.state.Releases;
import dev.keelson.installer.state.Settings;
import dev.keelson.installer.state.SpawnLock;
import dev.keelson.installer.unit.Units;
import dev.keelson.installer.voice.Standing;
import dev.keelson.installer.voice.Voice;
import dev.keelson.os.Disk;
import dev.keelson.release.Description;
import dev.keelson.transaction.Transaction;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** The parts of one state directory, put together for whoever holds its lock. */
public record Installation(
        Machine machine,
        Environment environment,
        Layout layout,
        Voice voice,
        Transaction transaction,
        Ledger ledger,
        Preferences preferences,
        Releases releases,
        KeptInstaller kept,
        SpawnLock spawnLock,
        SearchPath searchPath,
        Steps steps,
        Identity identity,
        Product product,
        Observer observer,
        Services services,
        Site site,
        Staging staging) {

    public static Installation of(
            Machine machine,
            Launch launch,
            Environment environment,
            Request request,
            Layout layout,
            Transaction transaction)
            throws IOException {
        Disk disk = machine.disk();
        Ledger ledger = new Ledger(disk, layout, machine.clock());
        Preferences preferences = new Preferences(disk, layout, environment, request, launch.product());
        Releases releases = new Releases(disk, layout);
        SearchPath searchPath = new SearchPath(disk, environment);
        Identity identity = new Identity(
                disk,
                machine.processes(),
                layout,
                environment.home(),
                preferences.current().system());
        Product product = new Product(machine.processes(), environment);
        Units units = new Units(machine, environment, launch.platform().id());
        Observer observer = new Observer(machine, environment, identity, product, units, preferences);
        Site site = new Site(machine, launch, environment, layout, preferences);
        return new Installation(
                machine,
                environment,
                layout,
                new Voice(launch.product()),
                transaction,
                ledger,
                preferences,
                releases,
                new KeptInstaller(disk, layout, launch),
                new SpawnLock(machine, layout),
                searchPath,
                new Steps(launch, environment, searchPath),
                identity,
                product,
                observer,
                new Services(machine, layout, ledger, identity, product, observer, units),
                site,
                new Staging(machine, launch, site, releases, product, searchPath));
    }

    public Disk disk() {
        return machine.disk();
    }

    /** From here on the run finishes what it has begun: Ctrl-C waits, and so do the product's clients. */
    public void beginHandover() {
        machine.interrupts().defer();
        spawnLock.take();
    }

    /** The command, where it is now. */
    public CommandFile command() throws IOException {
        return command(preferences.current());
    }

    public CommandFile command(Settings settings) {
        return new CommandFile(disk(), layout, environment.home(), settings.command());
    }

    /** The best that can be said offline of a release that has lost its own description. */
    public Description anyDescription() throws IOException {
        return releases.anyDescription().orElse(Description.plain(voice.name()));
    }

    public NewTerminals newTerminals() {
        return NewTerminals.of(disk(), layout, environment, voice.name());
    }

    /** How things stand with this release in place. The product is asked what the person must still do. */
    public Standing standing(Installed release, boolean running) throws IOException {
        List<String> step = product.nextStep(release);
        Path command = release.original().isPresent() && !command().isOurs()
                ? release.original().get()
                : command().path();
        return new Standing(
                Optional.of(release.version()),
                running && release.service().isPresent(),
                step.isEmpty() ? Optional.empty() : Optional.of(steps.product(command, step)),
                List.of());
    }

    /** The same, for a run that changed nothing and has a result to give whatever else goes wrong. */
    public Standing standing(World world) {
        Installed release = world.release().orElse(null);
        try {
            return release == null ? Standing.NOTHING : standing(release, observer.isRunning(release));
        } catch (IOException e) {
            return Standing.of(world.release().map(Installed::version));
        }
    }
}
