package dev.keelson.console.rollout;

import dev.keelson.console.site.Shelf;
import dev.keelson.console.webhook.Webhook;
import java.net.URI;
import java.util.Locale;
import java.util.Optional;

/**
 * Tells the webhook that a rollout has halted or ended.
 *
 * @param console the console's public address, for a link
 */
public record Announcer(Rollouts rollouts, Webhook webhook, Optional<URI> console) {
    /** It must be called in the write that changed the rollout. */
    void announce(int id, Shelf shelf) {
        if (webhook.receiver().isPresent()) {
            Situation situation = rollouts.situation(rollouts.get(id), shelf);
            Rollout rollout = situation.rollout();
            webhook.post(
                    "rollout." + rollout.state().name().toLowerCase(Locale.ROOT),
                    shelf.product() + ", " + rollout.title() + ". " + situation.line(),
                    situation
                            .toJson()
                            .put("product", shelf.product())
                            .put(
                                    "url",
                                    console.map(address -> address + rollout.page())
                                            .orElse(null)));
        }
    }
}
