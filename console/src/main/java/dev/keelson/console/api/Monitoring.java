package dev.keelson.console.api;

import dev.keelson.console.access.Role;
import dev.keelson.console.fleet.Census;
import dev.keelson.console.fleet.HeldPolls;
import dev.keelson.console.fleet.Machine;
import dev.keelson.console.fleet.Machines;
import dev.keelson.console.fleet.Request;
import dev.keelson.console.fleet.Requests;
import dev.keelson.console.rollout.Rollout;
import dev.keelson.console.rollout.Rollouts;
import dev.keelson.console.store.Database;
import dev.keelson.console.web.ApiAuthenticator;
import dev.keelson.console.web.Input;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot.GaugeDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.Labels;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.ToIntFunction;

/** The health check for a load balancer, and the metrics for Prometheus. */
public record Monitoring(
        ApiAuthenticator authenticator,
        Database database,
        Machines machines,
        Requests requests,
        Rollouts rollouts,
        HeldPolls polls) {
    /** Each version is a time series, and machines may report any number of versions, so the count is capped. */
    private static final int VERSIONS = 20;

    public void addTo(RoutesConfig routes) {
        routes.get("/healthz", this::health);
        routes.head("/healthz", this::health);
        routes.get("/metrics", this::metrics);
    }

    private void health(Context context) {
        database.read(handle ->
                handle.select("select product from fleet").mapTo(String.class).one());
        context.result("ok\n");
    }

    private void metrics(Context context) throws IOException {
        authenticator.requireApiToken(context, Role.VIEWER);
        Census census = machines.census();
        Map<Request.State, Integer> counts = requests.countByState(OptionalInt.empty());
        List<Rollout.State> open = rollouts.open().stream().map(Rollout::state).toList();
        MetricSnapshots gauges = MetricSnapshots.of(
                gauge("machines", "Enrolled machines.", "condition", Machine.Condition.ENROLLED, census::in),
                gauge(
                        "versions",
                        "Machines on each of the commonest versions.",
                        "version",
                        census.versions().stream()
                                .limit(VERSIONS)
                                .map(Map.Entry::getKey)
                                .toList(),
                        census::on),
                gauge(
                        "requests",
                        "All the requests ever made.",
                        "state",
                        List.of(Request.State.values()),
                        state -> counts.getOrDefault(state, 0)),
                gauge(
                        "rollout",
                        "1 for each state that an open rollout is in.",
                        "state",
                        List.of(Rollout.State.RUNNING, Rollout.State.PAUSED, Rollout.State.HALTED),
                        state -> open.contains(state) ? 1 : 0),
                GaugeSnapshot.builder()
                        .name("keelson_polls")
                        .help("The polls that this console is holding.")
                        .dataPoint(point(Labels.EMPTY, polls.count()))
                        .build());
        context.contentType(PrometheusTextFormatWriter.CONTENT_TYPE);
        PrometheusTextFormatWriter.create().write(context.outputStream(), gauges);
    }

    private static <T> GaugeSnapshot gauge(
            String name, String help, String label, List<T> values, ToIntFunction<T> count) {
        GaugeSnapshot.Builder gauge =
                GaugeSnapshot.builder().name("keelson_" + name).help(help);
        for (T value : values) {
            String text = value instanceof Enum<?> constant ? Input.word(constant) : value.toString();
            gauge.dataPoint(point(Labels.of(label, text), count.applyAsInt(value)));
        }
        return gauge.build();
    }

    private static GaugeDataPointSnapshot point(Labels labels, int value) {
        return GaugeDataPointSnapshot.builder().labels(labels).value(value).build();
    }
}
