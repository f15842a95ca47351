package dev.keelson.console.page;

import dev.keelson.console.access.Role;
import dev.keelson.console.fleet.Census;
import dev.keelson.console.fleet.Filter;
import dev.keelson.console.fleet.Machines;
import dev.keelson.console.fleet.Roster;
import dev.keelson.console.rollout.ChannelFollower;
import dev.keelson.console.rollout.Policy;
import dev.keelson.console.rollout.Subscriptions;
import dev.keelson.console.site.Releases;
import dev.keelson.console.site.Shelf;
import dev.keelson.console.web.Input;
import dev.keelson.release.Channel;
import io.javalin.http.Context;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The groups, and the channels that they follow. */
public record GroupPages(
        Pages pages,
        Releases releases,
        Machines machines,
        Roster roster,
        Subscriptions subscriptions,
        ChannelFollower follower) {
    /** A group, with what it follows and what comes of that. */
    public record Row(
            String name,
            Census census,
            Optional<Subscriptions.Subscription> subscription,
            Optional<ChannelFollower.Outlook> outlook) {}

    public void add() {
        pages.get("/groups", Role.VIEWER, this::showGroups);
        pages.form("/groups/follow", Role.OPERATOR, this::askForChannel, this::follow);
    }

    private void showGroups(Context context) {
        Shelf shelf = releases.read();
        Census census = machines.census();
        List<Row> rows =
                roster.groups().stream().map(group -> row(group, census, shelf)).toList();
        pages.show(context, "groups", Map.of("groups", rows));
    }

    private Row row(String group, Census census, Shelf shelf) {
        Optional<Subscriptions.Subscription> subscription = subscriptions.of(group);
        return new Row(
                group,
                census.of(Filter.ALL.inGroup(group)),
                subscription,
                subscription.map(it -> follower.outlook(it, shelf)));
    }

    private Form askForChannel(Context context) {
        String group = roster.existingGroup(Input.value(context, "group"));
        Optional<Subscriptions.Subscription> current = subscriptions.of(group);
        Field channels = Field.of(Field.Kind.CHOICE, "channel", "Channel").offering("", "None");
        for (Channel channel : releases.read().channels()) {
            channels = channels.offering(channel.name(), channel.name() + ", now at " + channel.version());
        }
        return Form.titled(
                        "What " + group + " follows",
                        "Whatever the channel offers is rolled out to this group's machines, from the moment that you save, and to those that join later. "
                                + "A version that has halted is not started again.")
                .with(
                        Field.hidden("group", group),
                        channels.holding(
                                current.map(Subscriptions.Subscription::channel).orElse("")))
                .with(PolicyFields.holding(
                        current.map(Subscriptions.Subscription::policy).orElse(Policy.USUAL)))
                .toDo("Save")
                .orBackTo("/groups");
    }

    private String follow(Context context, String by) {
        String group = roster.existingGroup(Input.value(context, "group"));
        String channel = Input.value(context, "channel").strip();
        if (channel.isEmpty()) {
            subscriptions.stop(group, by);
        } else {
            subscriptions.follow(group, channel, PolicyFields.read(context), releases.read(), by);
        }
        return "/groups";
    }
}
