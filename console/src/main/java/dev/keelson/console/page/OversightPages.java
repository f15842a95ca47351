package dev.keelson.console.page;

import dev.keelson.console.access.Audit;
import dev.keelson.console.access.Role;
import dev.keelson.console.web.Input;
import dev.keelson.console.webhook.Webhook;
import dev.keelson.json.Json;
import io.javalin.http.Context;
import java.util.Map;

/** The audit log, and the webhook. */
public record OversightPages(Pages pages, Audit audit, Webhook webhook) {
    private static final String WEBHOOK = "/webhook";

    public void add() {
        pages.get("/audit", Role.VIEWER, context -> {
            String by = Input.query(context, "by");
            pages.show(context, "audit", Map.of("by", by, "entries", audit.entries(by, Input.page(context))));
        });
        pages.get(WEBHOOK, Role.ADMIN, this::showWebhook);
        pages.post(WEBHOOK + "/test", Role.ADMIN, this::test, this::showWebhook);
        pages.form(WEBHOOK + "/address", Role.ADMIN, _ -> askForAddress(), (context, by) -> {
            webhook.set(Input.value(context, "address"), by);
            return WEBHOOK;
        });
        pages.form(WEBHOOK + "/remove", Role.ADMIN, _ -> askToRemove(), (_, by) -> {
            webhook.remove(by);
            return WEBHOOK;
        });
    }

    private void showWebhook(Context context) {
        pages.show(context, "webhook", Map.of("receiver", webhook.receiver(), "deliveries", webhook.deliveries()));
    }

    private String test(Context context, String by) {
        String product = pages.sessions().product();
        webhook.post("test", by + " is testing the webhook of " + product + ".", new Json().put("product", product));
        return WEBHOOK;
    }

    private Form askForAddress() {
        return Form.titled("Where the webhook goes", "A new address gets a new secret.")
                .with(Field.of(Field.Kind.TEXT, "address", "Address")
                        .holding(webhook.receiver()
                                .map(receiver -> receiver.address().toString())
                                .orElse(""))
                        .hinting("An https URL that takes a POST of JSON."))
                .toDo("Save")
                .orBackTo(WEBHOOK);
    }

    private static Form askToRemove() {
        return Form.titled(
                        "Remove the webhook?",
                        "Its secret is forgotten, and so are the messages that have yet to be delivered.")
                .toRisk("Remove it")
                .orBackTo(WEBHOOK);
    }
}
