package dev.keelson.console.rollout;

import dev.keelson.console.fleet.Fit;
import dev.keelson.console.fleet.Machine;
import dev.keelson.console.fleet.Machines;
import dev.keelson.console.rollout.Subscriptions.Subscription;
import dev.keelson.console.site.Offer;
import dev.keelson.console.site.Shelf;
import dev.keelson.console.store.Database;
import dev.keelson.console.store.Refusal;
import dev.keelson.release.Channel;
import dev.keelson.release.Version;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Starts a rollout when a group's channel offers what its machines lack. Every console runs a follower. */
public record ChannelFollower(
        Database database,
        Machines machines,
        Rollouts rollouts,
        Steering steering,
        Subscriptions subscriptions,
        Supplier<Shelf> site) {
    /** What following does for one group, as things stand. */
    public sealed interface Outlook {
        /** A rollout of the channel's version is about to start, for these machines. */
        record Due(Subscription subscription, Offer offer, List<Machine> machines) implements Outlook {}

        /** No machine is there to be asked. */
        record Idle(Version version) implements Outlook {}

        /** It waits for this rollout to end. */
        record Behind(Rollout rollout) implements Outlook {}

        /** The channel's version halted or was cancelled in this rollout, and only an operator starts it again. */
        record Shunned(Rollout rollout) implements Outlook {}

        /** The channel offers nothing that machines would take. */
        record Blocked(String sentence) implements Outlook {}
    }

    public void step() {
        if (!subscriptions.all().isEmpty()) {
            Shelf shelf = site.get();
            if (!due(shelf).isEmpty()) {
                database.change(_ -> start(due(shelf), shelf));
            }
        }
    }

    public Outlook outlook(Subscription subscription, Shelf shelf) {
        try {
            return outlook(subscription, offered(subscription.channel(), shelf), shelf);
        } catch (Refusal e) {
            return new Outlook.Blocked(e.sentence());
        }
    }

    private Offer offered(String name, Shelf shelf) {
        Channel channel = shelf.channel(name)
                .orElseThrow(() -> Refusal.conflict("The channel " + name + " cannot be read from the site."));
        if (channel.hasExpired(database.clock().instant())) {
            throw Refusal.conflict("The channel " + name + " has expired.");
        }
        return shelf.offer(channel.version().toString());
    }

    private Outlook outlook(Subscription subscription, Offer offer, Shelf shelf) {
        Optional<Rollout> setback = rollouts.setback(offer.version(), subscription.group());
        if (setback.filter(rollout -> !rollout.state().isOpen()).isPresent()) {
            return new Outlook.Shunned(setback.get());
        }
        // One rollout of a version at a time, so that a halt in one group spares the others.
        Optional<Rollout> ahead = rollouts.open().stream()
                .filter(open -> open.version().equals(offer.version())
                        || (open.overlaps(List.of(subscription.group())) && !givesWay(open, shelf)))
                .findFirst();
        if (ahead.isPresent()) {
            return new Outlook.Behind(ahead.get());
        }
        List<Machine> due = machines.untried(subscription.group(), offer.version()).stream()
                .filter(machine -> Fit.of(machine.status(), offer) == Fit.DUE)
                .filter(machine -> machine.status().running()
                        || offer.withdrawn().contains(machine.status().version()))
                .toList();
        return due.isEmpty() ? new Outlook.Idle(offer.version()) : new Outlook.Due(subscription, offer, due);
    }

    /** The smallest group comes first, since a fault that it shows costs least. */
    private List<Outlook.Due> due(Shelf shelf) {
        List<Outlook.Due> due = new ArrayList<>();
        for (Subscription subscription : subscriptions.all()) {
            if (outlook(subscription, shelf) instanceof Outlook.Due it) {
                due.add(it);
            }
        }
        due.sort(Comparator.comparingInt(it -> it.machines.size()));
        return due;
    }

    /** Starts one rollout, through the first group and all that follow the same channel with the same settings. */
    private void start(List<Outlook.Due> due, Shelf shelf) {
        if (due.isEmpty()) {
            return;
        }
        Subscription first = due.getFirst().subscription;
        List<Outlook.Due> together = due.stream()
                .filter(it -> it.subscription.channel().equals(first.channel())
                        && it.subscription.policy().equals(first.policy()))
                .toList();
        List<String> groups =
                together.stream().map(it -> it.subscription.group()).toList();
        String by = "(following " + first.channel() + ")";
        steering.cancelOverlapping(groups, shelf, by);
        steering.begin(
                new Plan(due.getFirst().offer, groups, Optional.empty()),
                first.policy(),
                together.stream().flatMap(it -> it.machines.stream()).toList(),
                Optional.of(first.channel()),
                shelf,
                by);
    }

    /** Following ends a rollout whose version is withdrawn, and one of its own that halted before its channel moved on. */
    private static boolean givesWay(Rollout open, Shelf shelf) {
        return shelf.withdrawal(open.version()).isPresent()
                || (open.state() == Rollout.State.HALTED
                        && open.channel()
                                .flatMap(shelf::channel)
                                .filter(channel -> !channel.version().equals(open.version()))
                                .isPresent());
    }
}
