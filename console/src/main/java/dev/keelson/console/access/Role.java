package dev.keelson.console.access;

import dev.keelson.console.store.Refusal;
import java.util.Arrays;
import java.util.Locale;

/** What an operator or an API token may do. Each role may do all that those before it may. */
public enum Role {
    /** Sees the fleet, its rollouts and the audit log. */
    VIEWER,
    /** Changes the fleet: upgrades, rollouts, groups and removals. */
    OPERATOR,
    /** Decides who has access, and where the webhook goes. */
    ADMIN;

    public static Role named(String typed) {
        return Arrays.stream(values())
                .filter(role -> role.word().equalsIgnoreCase(typed.strip()))
                .findFirst()
                .orElseThrow(() -> Refusal.invalid("role", "A role is viewer, operator or admin."));
    }

    public boolean includes(Role other) {
        return compareTo(other) >= 0;
    }

    public String word() {
        return name().toLowerCase(Locale.ROOT);
    }

    public String withArticle() {
        return (this == VIEWER ? "a " : "an ") + word();
    }
}
