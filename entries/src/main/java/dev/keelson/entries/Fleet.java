package dev.keelson.entries;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.keelson.contract.Codes;
import dev.keelson.contract.ExitCodes;
import dev.keelson.json.Json;
import dev.keelson.net.Connections;
import dev.keelson.net.ConsoleLink;
import dev.keelson.net.MachineStatus;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * This machine's place in a console's fleet. It calls nobody until the machine's owner has it {@link #join}. From then
 * on it keeps one poll open, takes the console's requests, and reports their receipts, until the machine leaves or the
 * console removes it. Threads may share it.
 */
public final class Fleet implements AutoCloseable {
    private static final int FORMAT = 1;
    private static final String MEMBERSHIP = "membership.json";
    private static final String REMOVAL = "removed.json";
    private static final long SHORTEST_ROUND_MILLIS = 500;
    private static final long LONGEST_PAUSE_MILLIS = 30_000;
    private static final System.Logger LOG = System.getLogger("dev.keelson.entries");

    private final Bootstrap bootstrap;
    private final ConsoleLink.Transport transport;
    private final Path directory;
    private final String version;
    private @Nullable Membership membership;
    private @Nullable URI removedBy;

    private record Membership(ConsoleLink link, RemoteUpgrades upgrades, Thread poller) {}

    private Fleet(Bootstrap bootstrap, Path directory, String version) {
        this.bootstrap = bootstrap;
        this.transport = ConsoleLink.over(new Connections(bootstrap.environment()));
        this.directory = directory;
        this.version = version;
    }

    static Fleet open(Bootstrap bootstrap, Path directory, String version) {
        Fleet fleet = new Fleet(bootstrap, directory, version);
        boolean member = Files.exists(directory.resolve(MEMBERSHIP));
        Path file = directory.resolve(member ? MEMBERSHIP : REMOVAL);
        try {
            if (Files.exists(file)) {
                Json stored = Json.parse(Files.readAllBytes(file)).requireFormat(FORMAT);
                URI console = URI.create(stored.text("console"));
                if (member) {
                    fleet.begin(new ConsoleLink(fleet.transport, console, stored.text("token")));
                } else {
                    fleet.removedBy = console;
                }
            }
        } catch (IOException | IllegalArgumentException e) {
            // An unreadable file must not keep the service from starting, least of all after a rollback.
            LOG.log(Level.WARNING, file + " cannot be read: " + e.getMessage());
        }
        return fleet;
    }

    /**
     * Enrols this machine, and so consents to the console's upgrades until it leaves. It leaves any earlier fleet.
     *
     * @param token an enrolment token from the console, which is not kept
     * @param name what the console calls this machine: one line of at most 100 characters
     * @throws IllegalArgumentException when the address is not https or loopback, or the token cannot be one
     */
    public synchronized void join(URI console, String token, String name) throws IOException {
        if (!ConsoleLink.isConsole(console)) {
            throw new IllegalArgumentException("a console's address is https://HOST, or plain http on loopback");
        }
        if (!ConsoleLink.isToken(token.strip())) {
            throw new IllegalArgumentException("that is not an enrolment token");
        }
        ConsoleLink link = new ConsoleLink(transport, console, token.strip()).enrol(status().put("name", name));
        leave();
        DurableFiles.write(
                directory,
                MEMBERSHIP,
                Json.format(FORMAT)
                        .put("console", console.toString())
                        .put("token", link.token())
                        .bytes());
        begin(link);
    }

    /** Takes no more requests, whether or not the console can be told. An upgrade that has begun runs to its end. */
    public synchronized void leave() throws IOException {
        DurableFiles.delete(directory, REMOVAL);
        removedBy = null;
        DurableFiles.delete(directory, MEMBERSHIP);
        Membership ended = membership;
        close();
        if (ended != null) {
            try {
                ended.link.leave();
            } catch (IOException e) {
                if (!isRemoval(e)) {
                    LOG.log(Level.WARNING, ended.link + " could not be told that this machine has left: " + e);
                }
            }
        }
    }

    /** The console that this machine has joined. Empty once a poll has found that the console has removed it. */
    public synchronized Optional<URI> console() {
        return Optional.ofNullable(membership).map(it -> it.link.console());
    }

    /** The console that has removed this machine, until it joins one again or leaves. */
    public synchronized Optional<URI> removedBy() {
        return Optional.ofNullable(removedBy);
    }

    /** Stops polling. The machine stays a member, and the next start goes on where this left off. */
    @Override
    public synchronized void close() {
        if (membership != null) {
            membership.poller.interrupt();
            membership.upgrades.close();
            membership = null;
        }
    }

    private synchronized void begin(ConsoleLink link) throws IOException {
        RemoteUpgrades upgrades =
                RemoteUpgrades.open(bootstrap, directory.resolve("requests"), receipt -> link.report(receipt.toJson()));
        Thread poller = new Thread(() -> keepPolling(link, upgrades), "fleet");
        poller.setDaemon(true);
        membership = new Membership(link, upgrades, poller);
        poller.start();
    }

    private void keepPolling(ConsoleLink link, RemoteUpgrades upgrades) {
        long pause = 0;
        try {
            while (true) {
                long began = System.nanoTime();
                try {
                    Optional<Json> request = link.poll(status().put("taken", upgrades.openIds()));
                    if (request.isPresent()) {
                        take(link, upgrades, request.get());
                    }
                    pause = 0;
                } catch (IOException | RuntimeException e) {
                    if (isRemoval(e)) {
                        noteRemoval(link);
                        return;
                    }
                    LOG.log(pause == 0 ? Level.WARNING : Level.DEBUG, "polling " + link + " failed: " + e);
                    pause = Math.min(Math.max(1000, 2 * pause), LONGEST_PAUSE_MILLIS);
                }
                // The pause is random, or a whole fleet would come back from an outage in the same instant.
                long spread = ThreadLocalRandom.current().nextLong(pause / 2, pause + 1);
                Thread.sleep(Math.max(spread, SHORTEST_ROUND_MILLIS - (System.nanoTime() - began) / 1_000_000));
            }
        } catch (InterruptedException closed) {
            // close() interrupts this thread to end the polling.
        }
    }

    private static boolean isRemoval(Exception e) {
        return e instanceof ConsoleLink.Refused refused && refused.isRemoval();
    }

    /**
     * Ends the calling poller's membership, unless that has ended already. A poll can outlast {@link #join} and {@link
     * #leave}, which themselves have its token revoked.
     */
    private synchronized void noteRemoval(ConsoleLink link) {
        if (membership == null || !membership.poller.equals(Thread.currentThread())) {
            return;
        }
        LOG.log(Level.WARNING, "The console at " + link + " has removed this machine.");
        removedBy = link.console();
        try {
            // The token goes first, since that works on a full disk too.
            DurableFiles.delete(directory, MEMBERSHIP);
            DurableFiles.write(
                    directory,
                    REMOVAL,
                    Json.format(FORMAT)
                            .put("console", link.console().toString())
                            .bytes());
        } catch (IOException e) {
            LOG.log(Level.WARNING, "the removal could not be recorded in " + directory + ": " + e);
        }
        // This comes last, because it interrupts this thread, and an interrupted thread cannot sync a directory.
        close();
    }

    /**
     * Launches a request. It is synchronized with {@link #leave}, so that a poll which returns after that launches
     * nothing.
     */
    private synchronized void take(ConsoleLink link, RemoteUpgrades upgrades, Json request) throws IOException {
        if (Thread.currentThread().isInterrupted()) {
            return;
        }
        String id = request.text("id");
        try {
            Report launch = upgrades.request(id, request.text("version"), request.text("approver"));
            if (launch.exitCode() != ExitCodes.SUCCESS) { // The receipt may not give the reason.
                LOG.log(Level.WARNING, "request " + id + ": " + launch);
            }
        } catch (IllegalArgumentException e) {
            String reason = "the console's request is not valid (" + e.getMessage() + ")";
            link.report(Report.held(bootstrap.name(), Codes.INVALID_REQUEST, reason, Optional.empty())
                    .about(id)
                    .toJson());
        }
    }

    private Json status() throws IOException {
        Optional<Boolean> pinned = bootstrap.state().flatMap(Installation::isPinned);
        Optional<String> channel = bootstrap.state().flatMap(state -> Installation.setting(state, "channel"));
        return new MachineStatus(version, platform(), true, pinned, channel).toJson();
    }

    /** This machine's platform, spelled as a release spells it. */
    private static String platform() throws IOException {
        String processor = System.getProperty("os.arch")
                .replaceFirst("amd64|x86_64", "x64")
                .replace("aarch", "arm");
        if (Bootstrap.WINDOWS) {
            return "windows-" + processor;
        }
        if (System.getProperty("os.name").startsWith("Mac")) {
            return "darwin-" + processor;
        }
        boolean musl = Files.readString(Path.of("/proc/self/maps"), ISO_8859_1).contains("/ld-musl-");
        return "linux-" + processor + (musl ? "-musl" : "");
    }
}
