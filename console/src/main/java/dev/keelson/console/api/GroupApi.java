package dev.keelson.console.api;

import dev.keelson.console.access.Role;
import dev.keelson.console.fleet.Census;
import dev.keelson.console.fleet.Filter;
import dev.keelson.console.fleet.Machines;
import dev.keelson.console.fleet.Roster;
import dev.keelson.console.rollout.Policy;
import dev.keelson.console.rollout.Subscriptions;
import dev.keelson.console.site.Releases;
import dev.keelson.console.store.Slice;
import dev.keelson.console.web.Input;
import dev.keelson.json.Json;
import dev.keelson.json.MalformedException;
import io.javalin.http.Context;

/** Groups and the channels that they follow, for scripts. */
public record GroupApi(Releases releases, Machines machines, Roster roster, Subscriptions subscriptions) {
    public void addTo(Scripts api) {
        api.get("groups", context -> {
            Census census = machines.census();
            return ApiJson.slice(Slice.of(Input.page(context), roster.groups()), group -> describe(group, census));
        });
        api.post("groups/follow", Role.OPERATOR, this::follow);
    }

    /** The group is named in the body, because not every name can stand in a path. */
    private Json follow(Context context, String by) throws MalformedException {
        Json body = Input.json(context);
        Policy policy = RolloutApi.policy(body, "A group", "group", "channel");
        String group = roster.existingGroup(body.text("group"));
        if (body.has("channel")) {
            subscriptions.follow(group, body.text("channel"), policy, releases.read(), by);
        } else {
            subscriptions.stop(group, by);
        }
        return describe(group, machines.census());
    }

    private Json describe(String group, Census census) {
        Json json = new Json()
                .put("name", group)
                .put("machines", census.of(Filter.ALL.inGroup(group)).total());
        subscriptions.of(group).ifPresent(subscription -> {
            json.put("channel", subscription.channel());
            subscription.policy().settings().forEach(json::put);
        });
        return json;
    }
}
