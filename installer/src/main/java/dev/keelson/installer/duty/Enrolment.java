package dev.keelson.installer.duty;

import dev.keelson.contract.Variables;
import dev.keelson.installer.model.Failure;
import dev.keelson.installer.model.Reason;
import dev.keelson.installer.model.Remark;
import dev.keelson.installer.model.Request;
import dev.keelson.installer.platform.Environment;
import dev.keelson.installer.platform.Machine;
import dev.keelson.installer.service.unit.Duty;
import dev.keelson.installer.service.unit.Registrar;
import dev.keelson.installer.state.Membership;
import dev.keelson.installer.voice.Questions;
import dev.keelson.installer.voice.Steps;
import dev.keelson.json.Json;
import dev.keelson.json.MalformedException;
import dev.keelson.net.BlockedException;
import dev.keelson.net.ConsoleLink;
import dev.keelson.os.Command;
import dev.keelson.os.Exit;
import dev.keelson.release.Version;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Joins a console, and leaves one. Writing or removing the machine's token is the commit, and the agent then follows. */
public record Enrolment(
        Membership membership,
        AgentProcess agent,
        Registrar registrar,
        Machine machine,
        Environment environment,
        UpgradeVariables variables,
        Statuses statuses,
        Steps steps,
        Questions questions) {
    private static final Duration QUESTION = Duration.ofSeconds(10);

    /** Trades the person's enrolment token for one of this machine's own. Nothing is stored yet. */
    public Membership.Card enrol(String operation, Request.Operands operands, Version version, boolean running)
            throws IOException {
        URI console = operands.console().orElseThrow();
        if (registrar.absence().isEmpty()) {
            registrar.requireFree(Duty.Role.AGENT);
        }
        Map<String, String> lasting = variables.after(
                membership.card().map(Membership.Card::variables).orElse(Map.of()));
        Json status = statuses.of(version, running)
                .toJson()
                .put("name", operands.name().isPresent() ? operands.name().get() : hostName());
        ConsoleLink link =
                enrol(new ConsoleLink(machine.network().toConsoles(lasting), console, token(console)), status);
        return new Membership.Card(console, link.token(), operation, lasting);
    }

    /** Leaves any earlier console too. */
    public void join(Membership.Card card) throws IOException {
        Optional<Membership.Card> earlier = membership.card();
        agent.remove();
        membership.join(card);
        follow();
        earlier.ifPresent(this::tell);
    }

    /** It takes no more requests, whether or not the console can be told. */
    public List<Remark> leave() throws IOException {
        Optional<Membership.Card> card = membership.card();
        membership.leave();
        agent.remove();
        return card.isEmpty() || tell(card.get()) ? List.of() : List.of(new Remark.ConsoleNotTold());
    }

    /** Makes the agent run if the machine is a member, and else takes it away. */
    public void follow() throws IOException {
        Optional<Membership.Card> card = membership.card();
        if (card.isEmpty()) {
            agent.remove();
        } else if (!agent.runs()) {
            agent.start(card.get());
        }
    }

    public Optional<Membership.Card> card() throws IOException {
        return membership.card();
    }

    public List<Remark> remarks() throws IOException {
        Optional<Membership.Card> card = membership.card();
        if (card.isEmpty()) {
            return membership.removedBy().<Remark>map(Remark.RemovedFrom::new).stream()
                    .toList();
        }
        return List.of(new Remark.Enrolled(card.get().console().toString(), agent.runs() || agent.isKept()));
    }

    /** What a person who has just joined must know of the next reboot. */
    public Optional<Remark> unmanaged() throws IOException {
        return agent.isManaged()
                ? Optional.empty()
                : Optional.of(new Remark.AgentUnmanaged(
                        registrar.absence().orElse("its unit could not be written"), steps.kept(Request.Verb.STATUS)));
    }

    private String token(URI console) throws IOException {
        Optional<String> token = environment.own(Variables.ENROLMENT_TOKEN);
        if (token.isEmpty() && machine.person().isPresent()) {
            token = machine.person().get().askSecret(questions.enrolmentToken(console.getHost()));
        }
        return token.map(String::strip).filter(ConsoleLink::isToken).orElseThrow(() -> noToken(console));
    }

    private ConsoleLink enrol(ConsoleLink link, Json status) throws Failure {
        String host = link.console().getHost();
        try {
            return link.enrol(status);
        } catch (ConsoleLink.Refused e) {
            throw e.isOfToken()
                    ? noToken(link.console())
                    : Reason.CONSOLE_REFUSED.failure(
                            host, String.valueOf(e.getMessage()).replaceFirst("\\.$", ""));
        } catch (MalformedException e) {
            throw Reason.CONSOLE_REFUSED.failure(host, "it does not answer as a console does");
        } catch (BlockedException e) {
            throw Reason.CONSOLE_BLOCKED.failure(String.valueOf(e.getMessage()));
        } catch (IOException e) {
            throw Reason.CONSOLE_UNREACHABLE.failure(host).with(e.toString());
        }
    }

    private Failure noToken(URI console) {
        return Reason.NO_ENROLMENT_TOKEN.failure(console.getHost(), environment.nameOf(Variables.ENROLMENT_TOKEN));
    }

    /** Whether the console now knows that the machine has left. */
    private boolean tell(Membership.Card card) {
        try {
            new ConsoleLink(machine.network().toConsoles(card.variables()), card.console(), card.token()).leave();
            return true;
        } catch (IOException e) {
            return e instanceof ConsoleLink.Refused refused && refused.isOfToken();
        }
    }

    private String hostName() throws IOException {
        Exit exit = machine.processes()
                .run(
                        new Command(environment.os().hostName(), environment.directory(), environment.forProduct()),
                        QUESTION);
        if (exit instanceof Exit.Finished said
                && exit.succeeded()
                && !said.output().isBlank()) {
            return said.output().strip();
        }
        throw Reason.NEEDS.failure("on this machine, join", "--name");
    }
}
