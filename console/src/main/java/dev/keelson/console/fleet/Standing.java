package dev.keelson.console.fleet;

import static java.util.stream.Collectors.joining;

import java.time.Duration;
import java.util.Collection;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/**
 * Where a machine stands now with regard to one request: the one model from which every page, count and decision of a
 * rollout is derived. A request's state says what became of the request, and this also takes in what the machine has
 * said, or has not, since. The order is that of concern.
 */
public enum Standing {
    /** It failed, refused or rolled back, and has not got the version since. */
    FAILED,
    /** It got the version, and then fell silent. */
    SILENT,
    /** It got the version, and its service is not running. */
    STOPPED,
    /** It got the version, and no longer has it. */
    WENT_BACK,
    /** The request went out, and the machine fell silent with no result. */
    LOST,
    /** It took the request an hour ago, or its wave asked it then, and it has given no result. */
    OVERDUE,
    /** The request was ended from this side when the machine may have been running it. */
    UNKNOWN,
    /** It has acknowledged the request. */
    UPGRADING,
    /** The request is on offer, and has not been acknowledged. */
    ASKED,
    /** It has reported success, and has not called in since. */
    WATCHED,
    /** It has reported success, and has since said that it runs the version. */
    UPGRADED,
    /** It has the version, though this request did not say so. */
    HAS_IT,
    NEWER,
    /** It cannot be asked: it is silent, stopped, or overdue with another request. */
    AWAY,
    /** It can be asked once another request has ended. */
    BUSY,
    WAITING,
    PINNED,
    NO_BUILD,
    PASSED_OVER,
    CANCELLED,
    REMOVED;

    /** Those that count against a rollout's share of silent machines. */
    public static final Set<Standing> UNWELL = Set.of(SILENT, STOPPED, WENT_BACK, LOST, OVERDUE);

    /** Those that can halt a rollout. */
    public static final Set<Standing> WRONG = Set.of(SILENT, STOPPED, WENT_BACK, LOST, OVERDUE, FAILED);

    public static final Set<Standing> UNDER_WAY = Set.of(UPGRADING, ASKED);

    /** What {@link #SQL} is an expression over. */
    public static final String TABLES = " from request r join machine m on m.id = r.machine ";

    /** The standing's ordinal. A statement that holds it needs {@link #terms}. */
    public static final String SQL = expand("""
            (case
                when r.state in ('CANCELLED', 'SKIPPED') and r.receipt is null and (r.taken or $inFlight)
                    and (m.token_hash is null or not ($heardSinceItsEnd and $hasIt)) then {UNKNOWN}
                when m.token_hash is null then {REMOVED}
                when r.state = 'TAKEN' or r.state in ('PLANNED', 'SENT') and $inFlight then case
                    when $silent then {LOST}
                    when r.state = 'TAKEN' then case when r.changed_at < :overdue then {OVERDUE} else {UPGRADING} end
                    when r.state = 'SENT' and r.rollout is not null and r.changed_at < :overdue then {OVERDUE}
                    else {ASKED} end
                when r.state = 'SENT' then case
                    when r.rollout is null then {ASKED}
                    when $silent then {AWAY}
                    when r.changed_at < :overdue then {OVERDUE}
                    else {ASKED} end
                when r.state = 'SUCCEEDED' and not $heardSinceItsEnd then case
                    when r.changed_at < :heardSince then {SILENT} else {WATCHED} end
                when r.state = 'FAILED' and not ($heardSinceItsEnd and $hasIt) then {FAILED}
                when m.version_key > r.version_key and $hasIt then {NEWER}
                when r.state in ('SUCCEEDED', 'FAILED') then case
                    when not $hasIt then {WENT_BACK}
                    when $silent then {SILENT}
                    when not m.running then {STOPPED}
                    when r.state = 'SUCCEEDED' then {UPGRADED}
                    else {HAS_IT} end
                when $hasIt then {HAS_IT}
                when r.no_build then {NO_BUILD}
                when r.state = 'CANCELLED' then {CANCELLED}
                when coalesce(m.pinned, r.receipt is not null) then {PINNED}
                when r.state = 'SKIPPED' then {PASSED_OVER}
                when $silent or not (m.running or r.was_stopped)
                    or m.id in (select machine from request where state in ('SENT', 'TAKEN') and changed_at < :overdue)
                    then {AWAY}
                when m.id in (select machine from request where state in ('SENT', 'TAKEN')) then {BUSY}
                else {WAITING} end)""");

    /** No download takes this long, so a request that is older has been lost by its machine. */
    private static final Duration PATIENCE = Duration.ofHours(1);

    public static Map<String, Long> terms(long now) {
        return Map.of("heardSince", now - Machine.SILENCE.toMillis(), "overdue", now - PATIENCE.toMillis());
    }

    /** A condition that holds for a request in any of these. */
    public static String isAmong(Collection<Standing> standings) {
        return standings.stream().sorted().map(Standing::code).collect(joining(", ", SQL + " in (", ")"));
    }

    @SuppressWarnings("EnumOrdinal")
    public static Standing of(int code) {
        return values()[code];
    }

    /** As the API and a page's address spell it. */
    public String word() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    @SuppressWarnings("EnumOrdinal") // The number is never stored. It makes SQL sort in this order.
    private String code() {
        return Integer.toString(ordinal());
    }

    private static String expand(String rules) {
        // A machine that is to go back has a later version, which is the one that it was asked to leave.
        String sql = rules.replace("$hasIt", "(m.version_key >= r.version_key and m.version_key <> r.from_key)")
                .replace("$inFlight", "r.offered_at >= m.seen_at")
                .replace("$heardSinceItsEnd", "(m.seen_at > r.changed_at)")
                .replace("$silent", "m.seen_at < :heardSince");
        for (Standing standing : values()) {
            sql = sql.replace("{" + standing + "}", standing.code());
        }
        return sql;
    }
}
