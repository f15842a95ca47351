package dev.keelson.console.access;

import dev.keelson.console.store.Names;
import java.time.Duration;

/**
 * What a token gives its holder.
 *
 * @param name what the token is for; for a session or a reset, the operator's name
 * @param role that of an API token or a session, or that which an invitation gives
 * @param group the group that an enrolment token's machines join
 */
public record Grant(Kind kind, String name, Role role, String group) {
    /** A token is accepted only where its own kind is required. */
    public enum Kind {
        API("kapi"),
        ENROLMENT("kenrol"),
        INVITATION("kinvite"),
        RESET("kreset"),
        SESSION("ksession");

        private final String prefix;

        Kind(String prefix) {
            this.prefix = prefix;
        }

        /** The prefix tells a person, or a scanner for leaks, what kind of token this is. */
        public String secret(String digits) {
            return prefix + "_" + digits;
        }

        public Duration life() {
            return switch (this) {
                case API, ENROLMENT -> Duration.ofDays(100 * 365);
                case INVITATION, RESET -> Duration.ofDays(1);
                case SESSION -> Duration.ofDays(14);
            };
        }
    }

    public static Grant api(String name, Role role) {
        return new Grant(Kind.API, Names.checked("name", name), role, "");
    }

    public static Grant enrolment(String name, String group) {
        return new Grant(Kind.ENROLMENT, Names.checked("name", name), Role.VIEWER, group);
    }

    public static Grant invitation(Role role) {
        return new Grant(Kind.INVITATION, "a new operator", role, "");
    }

    public static Grant reset(Operators.Operator operator) {
        return new Grant(Kind.RESET, operator.name(), operator.role(), "");
    }

    static Grant session(Operators.Operator operator) {
        return new Grant(Kind.SESSION, operator.name(), operator.role(), "");
    }

    /** As it stands in a sentence. */
    public String describe() {
        return switch (kind) {
            case API -> "the API token “" + name + "”, with the role " + role.word();
            case ENROLMENT -> "the enrolment token “" + name + "”, for the group " + group;
            case INVITATION -> "an invitation to become " + role.withArticle();
            case RESET -> "a link for " + name + " to choose a new password";
            case SESSION -> "a session of " + name;
        };
    }
}
