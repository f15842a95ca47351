package dev.keelson.console.api;

import dev.keelson.console.access.Audit;
import dev.keelson.console.access.Role;
import dev.keelson.console.web.Input;
import dev.keelson.console.webhook.Webhook;
import dev.keelson.json.Json;

/** The audit log and the webhook, for scripts. */
public record OversightApi(Audit audit, Webhook webhook) {
    public void addTo(Scripts api) {
        api.get(
                "audit",
                context ->
                        ApiJson.slice(audit.entries(Input.query(context, "by"), Input.page(context)), ApiJson::entry));
        api.post("webhook", Role.ADMIN, (context, by) -> {
            Webhook.Receiver receiver = webhook.set(Input.json(context).text("address"), by);
            return new Json().put("address", receiver.address().toString()).put("secret", receiver.secret());
        });
        api.delete("webhook", Role.ADMIN, (_, by) -> {
            webhook.remove(by);
            return new Json();
        });
    }
}
