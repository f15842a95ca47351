package dev.keelson.console;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.keelson.console.fleet.Machine;
import dev.keelson.console.fleet.Machine.Condition;
import dev.keelson.console.fleet.Machines;
import dev.keelson.console.fleet.Request.State;
import dev.keelson.console.fleet.Requests.Order;
import dev.keelson.console.fleet.Status;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

abstract class FleetCases extends StoreCases {
    private static final Status ONE = running("1.0.0");

    FleetCases(Store store) {
        super(store);
    }

    @Test
    void aRequestIsOfferedUntilTheMachineHasItAndNeverAfterItsReceipt() throws IOException {
        String web = enrol("web");
        String id = requests.ask(web, TWO, "ops").id();

        assertThat(poll(web, ONE)).contains(new Order(id, web, "2.0.0", "ops"));
        assertThat(poll(web, ONE).map(Order::id)).as("the answer was lost").contains(id);
        assertThat(poll(web, ONE, id)).isEmpty();
        report(web, id, 1, "You are back on 1.0.0.");
        report(web, id, 0, "Upgraded.");

        assertThat(poll(web, ONE)).isEmpty();
        assertThat(requests.get(id).state()).isEqualTo(State.FAILED);
        assertThat(requests.get(id).line()).isEqualTo("You are back on 1.0.0.");
        assertThat(requests.ask(web, TWO, "ops").id()).isNotEqualTo(id);
    }

    @Test
    void aMachineThatNeededRepairMaySayHowItEndedAfterAll() throws IOException {
        String web = enrol("web");
        String id = requests.ask(web, TWO, "ops").id();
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
        String id = requests.ask(web, TWO, "ops").id();

        assertThat(poll(twin, ONE)).isEmpty();
        assertThat(poll(web, ONE)).isPresent();
        assertThatThrownBy(() -> report(twin, id, 0, "Upgraded.")).hasMessage("There is no such request.");
        assertThat(requests.get(id).state()).isEqualTo(State.TAKEN);
    }

    @Test
    void aRequestThatCannotSucceedIsRefusedAndOneCanBeWithdrawnUntilItIsTaken() {
        String web = enrol("web");
        String mac = machines.enrol("mac", new Status(ONE.version(), "darwin-arm64", true), "office")
                .id();
        assertThatThrownBy(() -> requests.ask(mac, TWO, "ops")).hasMessage("2.0.0 has no build for darwin-arm64.");
        assertThatThrownBy(() -> requests.ask(web, release("0.9"), "ops")).hasMessage("It has 1.0.0 already.");

        String first = requests.ask(web, TWO, "ops").id();
        assertThatThrownBy(() -> requests.ask(web, TWO, "ops")).hasMessage("It has a request already.");
        assertThat(requests.withdraw(first, "oncall").line()).isEqualTo("Withdrawn by oncall.");
        assertThat(poll(web, ONE)).isEmpty();

        String second = requests.ask(web, TWO, "ops").id();
        poll(web, ONE);
        assertThatThrownBy(() -> requests.withdraw(second, "ops")).hasMessageContaining("too late");
    }

    @Test
    void aRemovedMachineLosesItsTokenAndItsRequestAndKeepsItsHistory() {
        Machines.Enrolled web = machines.enrol("web", ONE, "office");
        requests.ask(web.id(), TWO, "ops");
        assertThat(machines.identify(web.token())).contains(web.id());

        machines.remove(web.id());

        assertThat(machines.identify(web.token())).isEmpty();
        assertThat(machines.census().total()).isZero();
        assertThat(requests.ofMachine(web.id(), 1).items())
                .singleElement()
                .matches(it -> it.state() == State.CANCELLED);
    }

    @Test
    void theCensusGoesByWhatEachMachineLastSaidAndWhen() {
        enrol("silent");
        String stopped = enrol("stopped");
        String upgraded = enrol("upgraded");
        pass(Machine.SILENCE.plusSeconds(1));
        poll(stopped, new Status(ONE.version(), "linux-x64", false));
        poll(upgraded, running("2.0.0"));

        assertThat(Condition.ENROLLED).allMatch(condition -> machines.census().in(condition) == 1);
        assertThat(machines.census().olderThan(TWO.version())).isEqualTo(2);
        assertThat(machines.search("", Optional.of(Condition.SILENT), 1).items())
                .extracting(Machine::name)
                .containsExactly("silent");
    }

    @Test
    void aSearchTakesItsWordsAsTextAndIsPaged() {
        List.of("\u00c9cole", "100%", "a_b", "axb", "o'; drop table machine").forEach(this::enrol);
        for (int i = 0; i < 60; i++) {
            enrol("web-" + (100 + i));
        }

        assertThat(found(" e\u0301COLE ", 1)).containsExactly("\u00c9cole");
        assertThat(found("%", 1)).containsExactly("100%");
        assertThat(found("a_\0", 1)).containsExactly("a_b");
        assertThat(found("';", 1)).containsExactly("o'; drop table machine");
        assertThat(found("1.0", 1)).isEmpty();
        assertThat(found("1.0.0", 1)).hasSize(50);
        assertThat(found("web", 9)).hasSize(10).startsWith("web-150");
    }

    private List<String> found(String words, int page) {
        return machines.search(words, Optional.empty(), page).items().stream()
                .map(Machine::name)
                .toList();
    }
}
