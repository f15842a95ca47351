package dev.keelson.console;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.keelson.console.access.Grant;
import dev.keelson.console.api.MachineApi;
import dev.keelson.console.fleet.Filter;
import dev.keelson.console.fleet.Fit;
import dev.keelson.console.fleet.HeldPolls;
import dev.keelson.console.fleet.Machine;
import dev.keelson.console.fleet.Machine.Condition;
import dev.keelson.console.fleet.Order;
import dev.keelson.console.fleet.Request;
import dev.keelson.console.fleet.Request.State;
import dev.keelson.console.fleet.Roster;
import dev.keelson.console.fleet.Standing;
import dev.keelson.console.fleet.Status;
import dev.keelson.console.store.Lane;
import dev.keelson.console.web.ApiAuthenticator;
import dev.keelson.console.web.ErrorResponses;
import dev.keelson.json.Json;
import dev.keelson.net.Connections;
import dev.keelson.net.ConsoleLink;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Test;

abstract class FleetCases extends StoreCases {
    private static final Status ONE = running("1.0.0");

    FleetCases(Store store) {
        super(store);
    }

    @Test
    void aRequestIsOfferedUntilTheMachineHasItAndNeverAfterItsReceipt() {
        String web = enrol("web");
        String id = ask(web, "2.0.0").id();
        assertThat(poll(web, ONE)).contains(new Order(id, web, "2.0.0", "ops"));
        assertThat(poll(web, ONE).map(Order::id)).as("the answer was lost").contains(id);
        assertThat(poll(web, ONE, id)).isEmpty();
        assertThat(poll(web, ONE).map(Order::id)).as("the machine has lost it").contains(id);

        report(web, id, 1, "You are back on 1.0.0.");
        report(web, id, 0, "Upgraded.");
        assertThat(poll(web, ONE)).isEmpty();
        assertThat(requests.get(id).state()).isEqualTo(State.FAILED);
        assertThat(requests.get(id).line()).isEqualTo("You are back on 1.0.0.");
        assertThat(ask(web, "2.0.0").id()).isNotEqualTo(id);
    }

    @Test
    void aMachineThatNeededRepairMaySayHowItEndedAfterAll() {
        String web = enrol("web");
        String id = ask(web, "2.0.0").id();
        poll(web, ONE);
        report(web, id, 3, "It needs repair.");
        assertThat(requests.get(id).state()).isEqualTo(State.FAILED);
        report(web, id, 0, "Upgraded.");
        assertThat(requests.get(id).state()).isEqualTo(State.SUCCEEDED);
    }

    @Test
    void aMachineReadsAndReportsOnlyAsItself() {
        String web = enrol("web");
        String twin = enrol("web");
        String id = ask(web, "2.0.0").id();
        assertThat(poll(twin, ONE)).isEmpty();
        assertThat(poll(web, ONE)).isPresent();
        poll(twin, ONE, id);
        assertThatThrownBy(() -> report(twin, id, 0, "Upgraded.")).hasMessage("There is no such request.");
        assertThat(requests.get(id).state()).isEqualTo(State.SENT);
    }

    @Test
    void aRequestThatCannotSucceedIsRefusedAndOneCanBeWithdrawnUntilItIsTaken() {
        String web = enrol("web");
        String mac = enrol("mac", "default", on("darwin-arm64"));
        assertThatThrownBy(() -> ask(mac, "2.0.0")).hasMessage("2.0.0 has no build for darwin-arm64.");
        assertThatThrownBy(() -> ask(web, "0.9")).hasMessage("It has 1.0.0 already.");

        String first = ask(web, "2.0.0").id();
        assertThatThrownBy(() -> ask(web, "2.0.0")).hasMessage("It has a request already.");
        assertThat(requests.withdraw(first, "oncall").line()).isEqualTo("Withdrawn by oncall.");
        assertThat(poll(web, ONE)).isEmpty();

        String second = ask(web, "2.0.0").id();
        poll(web, ONE);
        poll(web, ONE, second);
        assertThatThrownBy(() -> requests.withdraw(second, "ops")).hasMessageContaining("too late");
    }

    @Test
    void takenMeansAcknowledgedAndAMachineThatHasARequestAfterAllOverrulesItsWithdrawal() {
        String web = enrol("web");
        String id = ask(web, "2.0.0").id();
        poll(web, ONE);
        assertThat(requests.get(id))
                .extracting(Request::state, Request::standing)
                .containsExactly(State.SENT, Standing.ASKED);
        pass(Machine.SILENCE.plusSeconds(1));
        assertThat(requests.get(id).line())
                .isEqualTo("It fell silent without acknowledging the request, so the outcome is unknown.");
        assertThat(requests.withdraw(id, "ops").line())
                .isEqualTo("Withdrawn by ops. It may have had the request, so the outcome is unknown.");

        ask(web, "2.1.0");
        poll(web, ONE, id);
        assertThat(requests.get(id).standing()).isEqualTo(Standing.UPGRADING);
    }

    @Test
    void aMachineThatDiesInMidUpgradeIsShownSoAndItsRequestCanBeWithdrawn() {
        String web = enrol("web");
        String id = ask(web, "2.0.0").id();
        poll(web, ONE);
        poll(web, ONE, id);
        pass(Machine.SILENCE.plusSeconds(1));
        assertThat(requests.get(id).line())
                .isEqualTo("It took the request and then fell silent, so the outcome is unknown.");
        assertThat(requests.withdraw(id, "ops").standing()).isEqualTo(Standing.UNKNOWN);
        report(web, id, 0, "Upgraded.");
        poll(web, running("2.0.0"));
        assertThat(requests.get(id).standing()).isEqualTo(Standing.UPGRADED);
    }

    @Test
    void aRemovedMachineLosesItsTokenAndIsFoundWithItsHistoryWhoseEndIsUnknown() {
        Roster.Enrolled web = roster.enrol("web", ONE, Grant.enrolment("office", "default"));
        String id = ask(web.id(), "2.0.0").id();
        poll(web.id(), ONE);
        var held = polls.hold(web.id(), ONE, Set.of(id), HeldPolls.HOLD);
        polls.saveReports();
        assertThat(identify(web.token())).contains(web.id());

        roster.remove(web.id(), "ops");
        polls.summonRemoved();
        assertThat(held).isDone();
        assertThat(identify(web.token())).isEmpty();
        assertThat(machines.wasRemoved(web.token())).isTrue();
        assertThat(machines.census().total()).isZero();
        assertThat(machines.all(Filter.ALL.saying("web").in(Optional.of(Condition.REMOVED))))
                .singleElement()
                .matches(machine -> machine.removedBy().equals(Optional.of("ops")));
        assertThat(requests.ofMachine(web.id(), 1).items())
                .extracting(Request::line)
                .containsExactly("The machine left the fleet. It had taken the request, so the outcome is unknown.");
    }

    @Test
    void theCensusGoesByWhatEachMachineLastSaidAndWhen() {
        enrol("silent");
        String stopped = enrol("stopped");
        String upgraded = enrol("upgraded");
        pass(Machine.SILENCE.plusSeconds(1));
        poll(stopped, new Status(ONE.version(), "linux-x64", false, Optional.empty(), Optional.empty()));
        poll(upgraded, running("2.0.0"));

        assertThat(Condition.ENROLLED).allMatch(condition -> machines.census().in(condition) == 1);
        assertThat(machines.census().that(Fit.DUE, site.shelf().offer("2.0.0")).total())
                .isEqualTo(2);
        assertThat(machines.all(Filter.ALL.in(Optional.of(Condition.SILENT))))
                .extracting(Machine::name)
                .containsExactly("silent");
    }

    @Test
    void aVersionIsCountedAndListedUnderEverySpellingAndNeverByAName() {
        List.of("1.0", "1.0.0", "1").forEach(version -> enrol("old", "default", running(version)));
        enrol("canary-1.1.0");
        List.of("1.1.0", "1.1.0", "1.2.0").forEach(version -> enrol("new", "default", running(version)));
        assertThat(machines.census().versions())
                .containsExactly(
                        Map.entry(version("1.0.0"), 4), Map.entry(version("1.1.0"), 2), Map.entry(version("1.2.0"), 1))
                .allMatch(count ->
                        machines.all(Filter.ALL.on(Optional.of(count.getKey()))).size() == count.getValue());
    }

    @Test
    void aSearchTakesItsWordsAsTextAndIsPaged() {
        List.of("\u00c9cole", "100%", "a_b", "axb", "o'; drop table machine").forEach(this::enrol);
        enrol("mac", "default", on("darwin-arm64"));
        enrol("pc", "default", on("windows-x64"));
        for (int i = 0; i < 60; i++) {
            enrol("web-" + (100 + i));
        }
        assertThat(found(" e\u0301COLE ", 1)).containsExactly("\u00c9cole");
        assertThat(found("%", 1)).containsExactly("100%");
        assertThat(found("a_\0", 1)).containsExactly("a_b");
        assertThat(found("';", 1)).containsExactly("o'; drop table machine");
        assertThat(found("win-", 1)).isEmpty();
        assertThat(found("win", 1)).containsExactly("pc");
        assertThat(found("64", 1)).hasSize(50);
        assertThat(found("arm64", 1)).containsExactly("mac");
        assertThat(found("1.0.", 1)).isEmpty();
        assertThat(found("1.0", 1)).hasSize(50);
        assertThat(found("web", 9)).hasSize(10).startsWith("web-150");
    }

    @Test
    void aNameInAnyScriptIsKeptAsItIsAndFoundWithOrWithoutItsJoiners() {
        String persian = "\u0645\u06cc\u200c\u0631\u0648\u062f";
        String family = "\ud83d\udc68\u200d\ud83d\udc69\u200d\ud83d\udc67 \u2764\ufe0f";
        List.of(persian, family, "\u0130zmir", "\u039f\u0394\u039f\u03a3\u0391", "Stra\u00dfe")
                .forEach(this::enrol);
        assertThat(found(persian, 1)).containsExactly(persian);
        assertThat(found(persian.replace("\u200c", ""), 1)).containsExactly(persian);
        assertThat(found(family, 1)).containsExactly(family);
        assertThat(found("\u2764", 1)).containsExactly(family);
        assertThat(List.of("izmir", "\u03bf\u03b4\u03bf\u03c2", "STRASSE"))
                .allMatch(words -> found(words, 1).size() == 1);
        for (String name : List.of("\u200d", "a\u202eb", "a\u2028b", "x".repeat(101))) {
            assertThatThrownBy(() -> enrol(name)).hasMessageStartingWith("A machine's name is one line");
        }
    }

    @Test
    void aFullConsoleStillTakesAMachinesReportBeforeItTurnsItAway() throws Exception {
        Roster.Enrolled web = roster.enrol("web", ONE, Grant.enrolment("office", "default"));
        MachineApi api = new MachineApi(
                new ApiAuthenticator(tokens, machines), roster, requests, polls, new Semaphore(0), new Lane());
        try (Server server = Server.start("127.0.0.1", 0, routes -> {
            api.addTo(routes);
            new ErrorResponses((_, _) -> {}).addTo(routes);
        })) {
            ConsoleLink link = new ConsoleLink(
                    ConsoleLink.over(new Connections(Map.of())),
                    URI.create("http://127.0.0.1:" + server.port()),
                    web.token());
            assertThatThrownBy(() -> link.poll(new Json().put("version", "0.9").put("platform", "linux-x64")))
                    .hasMessage("This console is holding as many machines as it can.");
            polls.saveReports();
            assertThat(machines.get(web.id()).status().version()).hasToString("0.9");
        }
    }

    private static Status on(String platform) {
        return new Status(ONE.version(), platform, true, Optional.empty(), Optional.empty());
    }

    private List<String> found(String words, int page) {
        return machines.search(Filter.ALL.saying(words), page).items().stream()
                .map(Machine::name)
                .toList();
    }
}
