package dev.keelson.installer.product;

import dev.keelson.installer.machine.Machine;
import dev.keelson.installer.product.RunningMode.Instance;
import dev.keelson.installer.state.Installed;
import dev.keelson.installer.state.Layout;
import dev.keelson.installer.unit.Unit;
import dev.keelson.installer.unit.Units;
import dev.keelson.installer.voice.Failure;
import dev.keelson.installer.voice.Reason;
import dev.keelson.os.Command;
import dev.keelson.os.Exit;
import dev.keelson.os.ProcessId;
import dev.keelson.release.Description.Service;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Collectors;

/** Launches a service as the person ran it. */
final class Starter {
    private final Machine machine;
    private final Layout layout;
    private final Product product;
    private final Units units;

    Starter(Machine machine, Layout layout, Product product, Units units) {
        this.machine = machine;
        this.layout = layout;
        this.product = product;
        this.units = units;
    }

    /**
     * Gives the processes that it knows it launched. A start command's children are not among them.
     *
     * @param before how this very release ran, if it is the one that did
     */
    List<ProcessId> start(
            Installed release,
            Service service,
            List<Instance> instances,
            List<Unit> managed,
            Optional<RunningMode> before)
            throws IOException {
        List<ProcessId> launched = new ArrayList<>();
        for (Unit unit : managed) {
            try {
                units.start(unit, service.readyTimeout()).ifPresent(launched::add);
            } catch (Failure failure) {
                if (before.filter(RunningMode::wasLooping).isEmpty()) {
                    throw failure;
                }
            }
        }
        Map<OptionalInt, List<Instance>> byUser = instances.stream()
                .filter(instance -> instance.unit().isEmpty())
                .collect(Collectors.groupingBy(instance -> instance.context().user()));
        for (List<Instance> own : byUser.values()) {
            launched.addAll(detach(release, service, own, before.isPresent()));
        }
        return launched;
    }

    /** A release that runs {@code again} may be too old to have its start command. */
    private List<ProcessId> detach(Installed release, Service service, List<Instance> instances, boolean again)
            throws IOException {
        if (service.start().isPresent()) {
            Command command = product.command(
                    release, service.start().get(), instances.getFirst().context());
            Exit exit = product.run(command, service.readyTimeout());
            if (exit.succeeded()) {
                return List.of();
            }
            if (!again || instances.getFirst().arguments().isEmpty()) {
                throw Reason.START_FAILED.failure().with("asked to start, " + Product.describe(exit));
            }
        }
        List<ProcessId> launched = new ArrayList<>();
        for (Instance instance : instances) {
            Command command = product.verbatim(release, arguments(release, service, instance), instance.context());
            try {
                long pid = machine.processes().detach(command, layout.log());
                machine.processes().find(pid).ifPresent(process -> launched.add(process.id()));
            } catch (IOException e) {
                throw Reason.START_FAILED.failure().with(e.toString());
            }
        }
        return launched;
    }

    /** Leaves out one-time options, each with its value: {@code --pingback X} and {@code --pingback=X}. */
    static List<String> without(List<String> options, List<String> arguments) {
        List<String> kept = new ArrayList<>();
        for (int i = 0; i < arguments.size(); i++) {
            String word = arguments.get(i);
            if (options.contains(word)) {
                i += i + 1 < arguments.size() && !arguments.get(i + 1).startsWith("-") ? 1 : 0;
            } else if (!word.contains("=") || !options.contains(word.substring(0, word.indexOf('=')))) {
                kept.add(word);
            }
        }
        return kept;
    }

    private List<String> arguments(Installed release, Service service, Instance instance) {
        return instance.chosen() || service.run().isEmpty()
                ? without(service.dropArgs(), instance.arguments())
                : release.expand(service.run().get(), product.home());
    }
}
