package dev.keelson.entries;

import dev.keelson.contract.Codes;
import dev.keelson.contract.EntryNames;
import dev.keelson.contract.ExitCodes;
import dev.keelson.contract.StateFiles;
import dev.keelson.contract.Variables;
import dev.keelson.json.Json;
import dev.keelson.net.ConsoleLink;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/**
 * Upgrades that someone elsewhere asks for, over any transport. The service that takes a request is usually not the one
 * that reports it, so each is kept on disk until the listener has had its receipt.
 */
public final class RemoteUpgrades implements AutoCloseable {
    /** Takes a request's receipt to whoever asked. */
    @FunctionalInterface
    public interface Listener {
        /**
         * Called on a thread of its own, at least once for each request. If it throws, it is called again later. A
         * machine that needs repair is reported with exit code 3, and the request stays open until the next start.
         */
        void report(Report receipt) throws IOException;
    }

    private static final Duration FIRST_PAUSE = Duration.ofMillis(250);
    private static final Duration LONGEST_PAUSE = Duration.ofMinutes(1);

    /**
     * The installer is asked to recover only once the pause is this long, since that takes a process and a receipt
     * normally appears by itself.
     */
    private static final Duration WORTH_ASKING = Duration.ofSeconds(1);

    private final Bootstrap bootstrap;
    private final Inbox inbox;
    private final Listener listener;
    private final Set<String> followed = ConcurrentHashMap.newKeySet();
    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor(task -> {
        Thread thread = new Thread(task, "remote-upgrades");
        thread.setDaemon(true);
        return thread;
    });

    private RemoteUpgrades(Bootstrap bootstrap, Inbox inbox, Listener listener) {
        this.bootstrap = bootstrap;
        this.inbox = inbox;
        this.listener = listener;
    }

    static RemoteUpgrades open(Bootstrap bootstrap, Path inbox, Listener listener) throws IOException {
        RemoteUpgrades upgrades = new RemoteUpgrades(bootstrap, new Inbox(inbox), listener);
        upgrades.inbox.ids().forEach(upgrades::follow);
        return upgrades;
    }

    /**
     * Records a request and launches it. The same id again launches nothing, and has its receipt reported again.
     *
     * @param id 1 to 256 visible ASCII characters
     * @param approver who consented, for the receipt
     * @return {@code accepted}, which is no success yet; or why it was not launched
     * @throws IllegalArgumentException when a value is empty, too long, or not of its kind
     */
    public synchronized Report request(String id, String version, String approver) throws IOException {
        // The id travels in the environment, where only ASCII comes through every locale unchanged.
        require(id.matches("[!-~]{1,256}"), "an id is 1 to 256 visible ASCII characters");
        require(version.matches("v?[0-9][0-9A-Za-z.+-]{0,127}"), "that is not a version");
        require(ConsoleLink.isApprover(approver), "an approver is one line of at most 256 bytes");
        inbox.add(id);
        try {
            return bootstrap.ask(
                    List.of("upgrade", "--version", version, "--detach"),
                    Map.of(
                            Variables.OPERATION_ID,
                            id,
                            Variables.ENTRY,
                            EntryNames.REMOTE,
                            Variables.APPROVED_BY,
                            approver));
        } finally {
            follow(id);
        }
    }

    /** Requests that are still open are taken up by the next start. */
    @Override
    public void close() {
        timer.shutdownNow();
    }

    /** The requests whose receipts are yet to be reported. */
    Set<String> openIds() {
        return Set.copyOf(followed);
    }

    private void follow(String id) {
        if (followed.add(id)) {
            lookAfter(id, FIRST_PAUSE);
        }
    }

    private void lookAfter(String id, Duration pause) {
        if (!timer.isShutdown()) {
            var unused = timer.schedule(() -> look(id, pause), pause.toMillis(), TimeUnit.MILLISECONDS);
        }
    }

    private void look(String id, Duration paused) {
        try {
            Optional<Report> report = result(id, paused.compareTo(WORTH_ASKING) >= 0);
            if (report.isPresent()) {
                listener.report(report.get());
                finish(id, report.get());
                return;
            }
        } catch (IOException | RuntimeException e) {
            System.getLogger("dev.keelson.entries").log(Level.WARNING, "an upgrade could not be reported yet: " + e);
        }
        Duration longer = paused.multipliedBy(3).dividedBy(2);
        lookAfter(id, longer.compareTo(LONGEST_PAUSE) < 0 ? longer : LONGEST_PAUSE);
    }

    /**
     * A request's final report, or empty while an installer is at work. It never waits, because that installer may be
     * waiting for this service to start. It is synchronized with {@link #request}, or a request that is being launched
     * would be taken for lost.
     */
    private synchronized Optional<Report> result(String id, boolean recover) throws IOException {
        Optional<Path> receipt = bootstrap
                .state()
                .map(state -> state.resolve(StateFiles.RECEIPTS).resolve(Inbox.nameOf(id)))
                .filter(Files::isReadable);
        if (receipt.isPresent()) {
            return Optional.of(new Report(Json.parse(Files.readAllBytes(receipt.get()))));
        }
        if (!recover) {
            return Optional.empty();
        }
        Report report = bootstrap.ask(
                List.of("recover"), Map.of(Variables.OPERATION_ID, id, Variables.ENTRY, EntryNames.REMOTE));
        // The script's own answer is final only if no receipt can come, or the machine needs repair.
        boolean never = List.of(Codes.NOT_MANAGED, Codes.WRONG_USER)
                .contains(report.code().orElse(""));
        return never || report.exitCode() == ExitCodes.UNRESOLVED ? Optional.of(report.about(id)) : result(id, false);
    }

    private synchronized void finish(String id, Report report) throws IOException {
        if (report.exitCode() != ExitCodes.UNRESOLVED) {
            inbox.remove(id);
        }
        followed.remove(id);
    }

    private static void require(boolean holds, String rule) {
        if (!holds) {
            throw new IllegalArgumentException(rule);
        }
    }
}
