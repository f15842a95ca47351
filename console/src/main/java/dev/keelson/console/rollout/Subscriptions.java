package dev.keelson.console.rollout;

import dev.keelson.console.access.Audit;
import dev.keelson.console.site.Shelf;
import dev.keelson.console.store.Database;
import dev.keelson.console.store.Refusal;
import java.util.List;
import java.util.Optional;

/** Which groups follow a channel. {@link ChannelFollower} starts their rollouts. */
public record Subscriptions(Database database, Audit audit) {
    public record Subscription(String group, String channel, Policy policy, String setBy) {}

    /** By the group's name. */
    public List<Subscription> all() {
        return database.read(handle -> handle.select("select * from subscription order by group_name")
                .map((row, _) -> new Subscription(
                        row.getString("group_name"),
                        row.getString("channel"),
                        Policy.read(row),
                        row.getString("set_by")))
                .list());
    }

    public Optional<Subscription> of(String group) {
        return all().stream()
                .filter(subscription -> subscription.group.equals(group))
                .findFirst();
    }

    public void follow(String group, String channel, Policy policy, Shelf shelf, String by) {
        if (!shelf.catalog().channels().contains(channel)) {
            shelf.requireWhole();
            throw Refusal.invalid("channel", "The site has no such channel.");
        }
        database.change(handle -> {
            handle.execute("delete from subscription where group_name = ?", group);
            handle.createUpdate("insert into subscription (group_name, channel, set_by, " + Policy.COLUMNS
                            + ") values (:group, :channel, :by, " + Policy.VALUES + ")")
                    .bindMap(policy.settings())
                    .bind("group", group)
                    .bind("channel", channel)
                    .bind("by", by)
                    .execute();
            audit.record(by, "Set the group " + group + " to follow the channel " + channel + ".", "/groups");
        });
    }

    /** A rollout that following has begun goes on. */
    public void stop(String group, String by) {
        database.change(handle -> {
            if (handle.execute("delete from subscription where group_name = ?", group) > 0) {
                audit.record(by, "Set the group " + group + " to follow no channel.", "/groups");
            }
        });
    }
}
