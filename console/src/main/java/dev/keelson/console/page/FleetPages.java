package dev.keelson.console.page;

import dev.keelson.console.access.Role;
import dev.keelson.console.fleet.Census;
import dev.keelson.console.fleet.Filter;
import dev.keelson.console.fleet.Machine;
import dev.keelson.console.fleet.Machines;
import dev.keelson.console.fleet.Requests;
import dev.keelson.console.fleet.Roster;
import dev.keelson.console.rollout.Rollouts;
import dev.keelson.console.site.Offer;
import dev.keelson.console.store.Slice;
import dev.keelson.console.web.Input;
import io.javalin.http.Context;
import java.util.Map;

/** The fleet, and one machine. */
public record FleetPages(
        Pages pages, Adviser adviser, Machines machines, Roster roster, Requests requests, Rollouts rollouts) {
    public void add() {
        pages.get("/", Role.VIEWER, this::showFleet);
        pages.get("/machines/{id}", Role.VIEWER, context -> showMachine(context, machine(context)));
        pages.post(
                "/machines/{id}/upgrade",
                Role.OPERATOR,
                this::upgrade,
                context -> showMachine(context, machine(context)));
        pages.post(
                "/requests/{id}/withdraw",
                Role.OPERATOR,
                (context, by) ->
                        requests.withdraw(context.pathParam("id"), by).machine().page(),
                context -> showMachine(
                        context, requests.get(context.pathParam("id")).machine()));
        pages.form("/machines/{id}/group", Role.OPERATOR, this::askForGroup, (context, by) -> {
            roster.move(context.pathParam("id"), Input.value(context, "group"), by);
            return machine(context).page();
        });
        pages.form("/machines/{id}/remove", Role.OPERATOR, this::askToRemove, (context, by) -> {
            roster.remove(context.pathParam("id"), by);
            return machine(context).page();
        });
    }

    private void showFleet(Context context) {
        Filter filter = Input.filter(context);
        Census found = machines.census(filter.words());
        Census everyone = filter.words().isEmpty() ? found : machines.census("");
        Slice<Machine> listed =
                machines.search(filter, Input.page(context), found.of(filter).total());
        pages.show(
                context,
                "fleet",
                Map.of(
                        "anyJoined",
                        everyone.total() > 0,
                        "found",
                        found,
                        "advice",
                        adviser.forFleet(everyone.of(Filter.ALL)),
                        "last",
                        rollouts.latest(),
                        "justStarted",
                        rollouts.hasJustStarted(),
                        "open",
                        rollouts.open(),
                        "filter",
                        filter,
                        "machines",
                        listed,
                        "latest",
                        requests.latestOf(listed.items())));
    }

    private void showMachine(Context context, Machine machine) {
        pages.show(
                context,
                "machine",
                Map.of(
                        "machine", machine,
                        "latest", requests.latestOf(machine),
                        "advice", adviser.forMachine(machine),
                        "history", requests.ofMachine(machine.id(), Input.page(context))));
    }

    private String upgrade(Context context, String by) {
        Offer offer = adviser.releases().read().offer(Input.value(context, "version"));
        return requests.ask(context.pathParam("id"), offer, by).machine().page();
    }

    private Form askForGroup(Context context) {
        Machine machine = machine(context);
        return Form.titled(
                        "Move " + machine.name() + " to another group",
                        "If that group follows a channel, the machine is given what the channel offers. A rollout that has begun keeps it in its old place.")
                .with(Field.group(machine.group(), roster.groups()))
                .toDo("Move it")
                .orBackTo(machine.page());
    }

    private Form askToRemove(Context context) {
        Machine machine = machine(context);
        if (!machine.isEnrolled()) {
            return Form.titled(machine.name() + " has left the fleet").orBackTo(machine.page());
        }
        Form form = Form.titled(
                "Remove " + machine.name() + "?",
                "Nothing on it is stopped or uninstalled. It takes no more requests, and only its owner can enrol it again. Its history stays here.");
        boolean asked = requests.latestOf(machine)
                .filter(request -> request.state().isOpen())
                .isPresent();
        return (asked
                        ? form.saying(
                                "It has a request that has not ended. If it runs that, the console will never learn how it went.")
                        : form)
                .toRisk("Remove it")
                .orBackTo(machine.page());
    }

    private Machine machine(Context context) {
        return machines.get(context.pathParam("id"));
    }
}
