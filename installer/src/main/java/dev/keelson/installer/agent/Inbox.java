package dev.keelson.installer.agent;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keelson.contract.ExitCodes;
import dev.keelson.contract.Variables;
import dev.keelson.installer.model.Failure;
import dev.keelson.installer.model.Outcome;
import dev.keelson.installer.model.Reason;
import dev.keelson.installer.model.Report;
import dev.keelson.installer.model.Request;
import dev.keelson.installer.model.Standing;
import dev.keelson.installer.platform.Environment;
import dev.keelson.installer.platform.Machine;
import dev.keelson.installer.run.Detachment;
import dev.keelson.installer.state.Layout;
import dev.keelson.installer.state.Ledger;
import dev.keelson.installer.state.Membership;
import dev.keelson.installer.state.Requests;
import dev.keelson.installer.state.Stored;
import dev.keelson.installer.voice.Voice;
import dev.keelson.json.Json;
import dev.keelson.net.ConsoleLink;
import dev.keelson.os.Command;
import dev.keelson.os.Exit;
import dev.keelson.release.Version;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** The console's requests, from when each is taken until the console has its receipt. They outlast the agent and a reboot. */
public final class Inbox {
    /** A recovery is given as long as any upgrade may take. */
    private static final Duration RECOVERY = Duration.ofHours(1);

    private static final Duration RECOVERY_PAUSE = Duration.ofSeconds(10);

    private final Machine machine;
    private final Environment environment;
    private final Layout layout;
    private final Ledger ledger;
    private final Requests requests;
    private final Stored<List<String>> stored;
    private final Function<Request, Detachment> detachments;
    private final Voice voice;
    private final List<String> ids = new ArrayList<>();
    private long nextRecovery;

    public Inbox(
            Machine machine,
            Environment environment,
            Layout layout,
            Ledger ledger,
            Requests requests,
            Membership membership,
            Function<Request, Detachment> detachments,
            Voice voice) {
        this.machine = machine;
        this.environment = environment;
        this.layout = layout;
        this.ledger = ledger;
        this.requests = requests;
        this.stored = membership.inbox();
        this.detachments = detachments;
        this.voice = voice;
        this.nextRecovery = machine.clock().nanos();
    }

    void open() throws IOException {
        ids.addAll(stored.read().orElse(List.of()));
    }

    List<String> ids() {
        return List.copyOf(ids);
    }

    /** Records a request, and launches it. It can name a version, and nothing else. */
    void take(Json request, ConsoleLink link) throws IOException {
        String id = request.text("id");
        String approver = request.text("approver");
        Optional<Version> version = Version.parse(request.text("version"));
        if (version.isEmpty() || !id.matches("[!-~]{1,256}") || !ConsoleLink.isApprover(approver)) {
            Outcome refusal = new Outcome.Failed(
                    Outcome.Aim.HAVE,
                    Reason.NEEDS.cause("a console's request", "a version, an id and an approver"),
                    Standing.NOTHING);
            link.report(
                    voice.report(refusal, new Report.Subject(id, null, null)).into(new Json()));
            return;
        }
        if (!ids.contains(id)) {
            stored.write(Stream.concat(ids.stream(), Stream.of(id)).toList());
            ids.add(id);
        }
        detachments.apply(Request.remote(id, version.get(), approver)).launch();
    }

    /** Whether {@link #report} has anything to do. */
    boolean hasNews() throws IOException {
        for (String id : ids) {
            if (ledger.hasReceipt(id) || isLost(id)) {
                return true;
            }
        }
        return false;
    }

    /** Gives the console each result that is final, and tells whether there was one. */
    boolean report(ConsoleLink link) throws IOException {
        boolean any = false;
        for (String id : ids()) {
            Optional<Json> result = !ledger.hasReceipt(id) && isLost(id) ? recover(id) : Optional.empty();
            result = ledger.hasReceipt(id) ? Optional.of(receipt(id)) : result;
            if (result.isPresent()) {
                link.report(result.get());
                ids.remove(id);
                stored.write(ids);
                any = true;
            }
        }
        return any;
    }

    private Json receipt(String id) throws IOException {
        try {
            return ledger.receipt(id)
                    .orElseThrow(() -> new IOException("a receipt has gone"))
                    .toJson();
        } catch (Failure damaged) {
            return voice.report(
                            Outcome.of(Outcome.Aim.HAVE, damaged, Standing.NOTHING), new Report.Subject(id, null, null))
                    .into(new Json());
        }
    }

    /** Whether the run that was to serve it has died, and it is time to ask what became of it. */
    private boolean isLost(String id) throws IOException {
        Optional<Requests.Pending> pending = requests.find(id);
        return machine.clock().nanos() - nextRecovery >= 0
                && (pending.isEmpty()
                        || !machine.processes().isAlive(pending.get().runner()));
    }

    /** Has the kept script settle it. That leaves a receipt, unless the machine needs repair, which is then the result. */
    private Optional<Json> recover(String id) throws IOException {
        List<String> words = new ArrayList<>(layout.os().running(layout.bootstrap()));
        words.addAll(List.of("recover", "--json"));
        Map<String, String> variables = environment.forProduct();
        variables.put(environment.nameOf(Variables.OPERATION_ID), id);
        nextRecovery = machine.clock().nanos() + RECOVERY_PAUSE.toNanos();
        if (machine.processes().run(new Command(words, environment.directory(), variables), RECOVERY)
                        instanceof Exit.Finished said
                && said.code() == ExitCodes.UNRESOLVED) {
            return Optional.of(Json.parse(said.output().getBytes(UTF_8)).put("operationId", id));
        }
        return Optional.empty();
    }
}
