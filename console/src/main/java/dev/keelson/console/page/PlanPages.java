package dev.keelson.console.page;

import dev.keelson.console.access.Role;
import dev.keelson.console.fleet.Census;
import dev.keelson.console.fleet.Filter;
import dev.keelson.console.fleet.Fit;
import dev.keelson.console.fleet.Machine;
import dev.keelson.console.fleet.Machines;
import dev.keelson.console.fleet.Roster;
import dev.keelson.console.rollout.Plan;
import dev.keelson.console.rollout.Policy;
import dev.keelson.console.rollout.Steering;
import dev.keelson.console.site.Shelf;
import dev.keelson.console.store.Slice;
import dev.keelson.console.web.Input;
import dev.keelson.release.Version;
import io.javalin.http.Context;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The releases, and the plan for rolling one out. */
public record PlanPages(Pages pages, Adviser adviser, Machines machines, Roster roster, Steering steering) {
    public void add() {
        pages.get("/releases", Role.VIEWER, this::showReleases);
        pages.get("/rollouts/new", Role.OPERATOR, this::showPlan);
        pages.post("/rollouts", Role.OPERATOR, this::start, this::showPlan);
    }

    private void showReleases(Context context) {
        Advice advice = adviser.forFleet();
        List<Shelf.Listed> newest = advice.shelf().versions().stream()
                .limit(Advice.NEWEST)
                .map(advice.shelf()::listed)
                .toList();
        pages.show(context, "releases", Map.of("advice", advice, "releases", newest));
    }

    private void showPlan(Context context) {
        Advice advice = adviser.forFleet();
        Plan plan = plan(context, advice.shelf());
        Census census = advice.census();
        Optional<Fit> shown = Input.choice(context, "fit", Fit.values());
        List<Machine> listed = shown.isEmpty()
                ? List.of()
                : machines.all(Filter.ALL).stream()
                        .filter(machine ->
                                plan.covers(machine.group(), machine.status()) && plan.fit(machine) == shown.get())
                        .toList();
        pages.show(
                context,
                "plan",
                Map.of(
                        "plan", plan,
                        "advice", advice,
                        "groups", census.of(Filter.ALL.on(plan.from())).groups(),
                        "covered", census.where(cohort -> plan.covers(cohort.group(), cohort.status())),
                        "obstacle", steering.obstacle(plan.groups(), advice.shelf()),
                        "shown", shown,
                        "machines", Slice.of(Input.page(context), listed),
                        "form", form(plan)));
    }

    private static Form form(Plan plan) {
        return Form.titled("")
                .with(Field.hidden("version", plan.offer().version().toString()))
                .with(Field.hidden("from", plan.from().map(Version::toString).orElse("")))
                .with(plan.groups().stream()
                        .map(group -> Field.hidden("group", group))
                        .toList())
                .with(PolicyFields.holding(Policy.USUAL))
                .toDo("Start the rollout");
    }

    private String start(Context context, String by) {
        Shelf shelf = adviser.releases().read();
        return steering.start(plan(context, shelf), PolicyFields.read(context), shelf, by)
                .page();
    }

    private Plan plan(Context context, Shelf shelf) {
        return new Plan(
                shelf.offer(Input.value(context, "version")),
                Input.values(context, "group").stream()
                        .map(roster::existingGroup)
                        .toList(),
                Input.version(context, "from"));
    }
}
