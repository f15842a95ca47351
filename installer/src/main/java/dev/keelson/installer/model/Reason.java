package dev.keelson.installer.model;

import dev.keelson.contract.Codes;
import dev.keelson.transaction.Cause;
import java.util.Arrays;
import java.util.Set;

/** Every reason for an outcome other than success: a code that never changes, and a clause in the person's words. */
public enum Reason {
    UNKNOWN_WORD(Codes.INVALID_REQUEST, "%s is not a command or an option (--help lists them)"),
    MISSING_VALUE(Codes.INVALID_REQUEST, "%s needs a value"),
    NEEDS(Codes.INVALID_REQUEST, "%s needs %s"),
    TAKES_NO(Codes.INVALID_REQUEST, "%s takes no %s"),
    TWO_VALUES(Codes.INVALID_REQUEST, "%s was given two values"),
    NOT_A_VERSION(Codes.INVALID_REQUEST, "%s is not a version"),
    NOT_A_CHANNEL(Codes.INVALID_REQUEST, "%s is not the name of a channel"),
    NOT_A_WINDOW(Codes.INVALID_REQUEST, "%s is not a window such as 02:00-05:00"),
    NOT_A_CONSOLE(
            Codes.INVALID_REQUEST, "join needs the console's address, as https://HOST or as plain http on loopback"),
    NOT_AN_ADDRESS(Codes.INVALID_REQUEST, "%s must be an https:// or file:// address"),
    NOT_A_PATH(Codes.INVALID_REQUEST, "%s is %s, which no shell has turned into a path"),
    UNKNOWN_ENTRY(Codes.INVALID_REQUEST, "%s must be script, self or remote"),
    TOO_LONG(Codes.INVALID_REQUEST, "%s is longer than %s bytes"),

    UNREACHABLE(Codes.RELEASE_UNREACHABLE, "%s could not be reached"),
    UNTRUSTED_CERTIFICATE(Codes.RELEASE_UNREACHABLE, "this machine does not trust the certificate of %s"),
    CERTIFICATE_DATES(
            Codes.RELEASE_UNREACHABLE,
            "the certificate of %s is not valid on %s, which is the date by this machine's clock"),
    BREAKS_OFF(Codes.RELEASE_UNREACHABLE, "the download from %s keeps breaking off"),
    TOO_SLOW(Codes.RELEASE_UNREACHABLE, "the download from %s is too slow"),
    SERVER_ERROR(Codes.RELEASE_UNREACHABLE, "%s is busy or out of order"),
    PROXY_REFUSED(Codes.RELEASE_UNREACHABLE, "the proxy refused, and may want a valid name and password"),
    INTERCEPTED(
            Codes.RELEASE_UNREACHABLE,
            "the network sent a web page in place of the download, and may want you to sign in"),
    CREDENTIALS_REQUIRED(Codes.CREDENTIALS_REQUIRED, "%s needs a valid access token in %s"),
    NO_SUCH_VERSION(Codes.RELEASE_NOT_FOUND, "there is no version %s"),
    NO_SUCH_CHANNEL(Codes.RELEASE_NOT_FOUND, "there is no channel called %s"),
    NOT_PUBLISHED(Codes.RELEASE_NOT_FOUND, "the download is missing from %s"),
    NOTHING_OFFERED(Codes.RELEASE_NOT_FOUND, "%s offers this machine no version"),
    DATA_TOO_WIDE(
            Codes.RELEASE_INVALID, "its publisher names %s as its data, and that %s, which no rollback may put back"),
    INVALID_RELEASE(Codes.RELEASE_INVALID, "what %s sent is not a valid download"),
    OVERSIZED_RELEASE(Codes.RELEASE_INVALID, "what %s sent is too large"),
    NEWER_RELEASE_FORMAT(Codes.RELEASE_INVALID, "the download needs the current install script"),
    BAD_SIGNATURE(Codes.SIGNATURE_INVALID, "the download is not signed by its publisher"),
    STALE(Codes.RELEASE_STALE, "%s offers older information than it did before"),
    EXPIRED(Codes.RELEASE_STALE, "what %s offers has expired, or this machine's clock is wrong"),
    CORRUPT_DOWNLOAD(Codes.DOWNLOAD_CORRUPT, "the download was damaged"),
    NO_BUILD(Codes.PLATFORM_UNSUPPORTED, "%s is not available for %s"),
    WRONG_PLATFORM(Codes.PLATFORM_UNSUPPORTED, "the download is %s, which cannot run here"),
    INTERPRETER_MISSING(Codes.INTERPRETER_MISSING, "it needs %s, which was not found"),
    WOULD_NOT_RUN(Codes.CANDIDATE_CHECK_FAILED, "%s would not run on this machine"),
    WRONG_VERSION(Codes.CANDIDATE_CHECK_FAILED, "%s calls itself %s"),
    DISK_FULL(Codes.DISK_FULL, "the disk is full"),
    NO_ROOM_FOR_DATA(Codes.DISK_FULL, "a copy of its data needs %s MB more than is free in %s"),
    NOT_WRITABLE(Codes.NOT_WRITABLE, "%s cannot be written to"),
    IO_ERROR(Codes.IO_ERROR, "this machine could not read or write a file"),
    FILE_ERROR(Codes.IO_ERROR, "this machine could not read or write %s (%s)"),
    PATH_TOO_LONG(
            Codes.IO_ERROR,
            "the path of a file would be too long for this machine, so it needs a folder with a shorter one"),
    NOT_A_FILE(Codes.IO_ERROR, "%s must be a file, so move away what is there now"),
    MOUNT_IN_DATA(Codes.IO_ERROR, "its data has another filesystem in it, at %s, which could not be put back"),
    DATA_UNREADABLE(Codes.IO_ERROR, "%s cannot be read, so its data cannot be copied"),
    NO_LOCKS(Codes.IO_ERROR, "the filesystem of %s does not support locks, so set %s to a folder on one that does"),
    MANAGER_FAILED(Codes.IO_ERROR, "this machine's service manager would not take %s"),
    NO_ENROLMENT_TOKEN(Codes.CREDENTIALS_REQUIRED, "%s needs a valid enrolment token in %s"),
    CONSOLE_UNREACHABLE(Codes.CONSOLE_UNREACHABLE, "%s could not be reached"),
    CONSOLE_BLOCKED(Codes.CONSOLE_UNREACHABLE, "%s"),
    CONSOLE_REFUSED(Codes.CONSOLE_REFUSED, "%s did not enrol this machine (%s)"),
    NEVER_STARTED(Codes.NEVER_STARTED, "it was cut short before anything changed"),
    SUPERSEDED(Codes.SUPERSEDED, "it could not be finished or undone, and a later request took its place"),

    STOP_FAILED(Codes.STOP_FAILED, "the running service would not stop"),
    START_FAILED(Codes.START_FAILED, "it would not start"),
    STOPPED_AT_ONCE(Codes.READBACK_FAILED, "it stopped right after starting"),
    NEVER_READY(Codes.READBACK_FAILED, "it was not ready within %s seconds"),
    OTHER_ANSWERED(Codes.READBACK_FAILED, "something else answered in its place"),
    DID_NOT_LAST(Codes.READBACK_FAILED, "it did not stay healthy after starting"),
    NO_ANSWER(Codes.READBACK_FAILED, "it would not run once it was in place"),
    MIGRATION_FAILED(Codes.MIGRATION_FAILED, "it could not migrate your data"),
    MIGRATION_TOO_SLOW(Codes.MIGRATION_FAILED, "it had not migrated your data after %s"),
    INTERRUPTED(Codes.INTERRUPTED, "the upgrade was cut short"),

    BUSY(Codes.BUSY, "another install or upgrade is under way"),
    DECLINED(Codes.DECLINED, "you chose not to go ahead"),
    CANCELLED(Codes.DECLINED, "you stopped it"),
    DOWNGRADE(Codes.DOWNGRADE_REFUSED, "%s is older than the installed %s"),
    PINNED(Codes.PINNED, "it is pinned to %s"),
    PIN_DAMAGED(Codes.PINNED, "it is pinned, and the record of the version is damaged"),
    WITHDRAWN(Codes.WITHDRAWN, "its publisher has withdrawn %s, saying \"%s\""),
    TOO_OLD(Codes.TOO_OLD, "it must go through %s before it can have %s"),
    NO_STEP(Codes.TOO_OLD, "it is too old to go straight to %s, and its publisher offers no version to go through"),
    REPAIR_CANNOT_MIGRATE(Codes.TOO_OLD, "it must be repaired as %s before it can have %s"),
    NOT_IDLE(Codes.NOT_IDLE, "it was still busy after %s"),
    NOT_QUIESCED(Codes.NOT_IDLE, "it would not wind down its work"),
    DATA_IN_USE(Codes.NOT_IDLE, "process %s (%s) is using its data"),
    FAILED_BEFORE(Codes.FAILED_BEFORE, "%s has failed on this machine before"),
    LEFT_BEFORE(Codes.FAILED_BEFORE, "this machine has gone back from %s"),
    OUTSIDE_WINDOW(Codes.OUTSIDE_WINDOW, "%s must wait for its window, %s"),
    SCHEDULE_OFF(Codes.DECLINED, "automatic updates are off"),
    SCHEDULE_DAMAGED(Codes.DECLINED, "the record of its automatic updates is damaged"),
    NOT_JOINED(Codes.DECLINED, "it has joined no console"),
    AGENT_RUNS(Codes.BUSY, "its agent is running already"),
    NO_SERVICE(Codes.NO_SERVICE, "it has no service"),
    NO_MANAGER(Codes.NO_MANAGER, "%s"),
    UNIT_TAKEN(Codes.PATH_OCCUPIED, "%s was set up another way"),
    SEVERAL_RUN(Codes.SERVICE_UNIDENTIFIED, "%s of its services are running, and only one can start by itself"),
    NO_PREVIOUS(Codes.NO_PREVIOUS, "it has had no other version to go back to"),
    OTHER_MANAGER(Codes.OTHER_MANAGER, "%s is managed by %s"),
    OCCUPIED(Codes.PATH_OCCUPIED, "%s is already there, at %s"),
    NAME_TAKEN(Codes.PATH_OCCUPIED, "%s is in the way, so %s must name another folder"),
    NOT_BROKEN(Codes.NOT_BROKEN, "it needs no repair"),
    NOT_BROKEN_BUT_ABSENT(Codes.NOT_BROKEN, "it is not installed, so there is nothing to repair"),
    NOT_INSTALLED(Codes.NOT_MANAGED, "it is not installed"),
    NOT_MANAGED(Codes.NOT_MANAGED, "%s was installed another way"),
    ONLY_A_COPY(Codes.NOT_MANAGED, "this is a copy of %s, to which its command still belongs"),
    OTHER_PRODUCT(Codes.NOT_MANAGED, "%s holds another product, so %s must name another folder"),
    ID_CONFLICT(Codes.OPERATION_ID_CONFLICT, "this request was already made for something else"),
    RESULT_LOST(Codes.OPERATION_ID_CONFLICT, "this request was already made, and its record %s is missing or damaged"),
    STATE_TOO_NEW(Codes.STATE_TOO_NEW, "it was last changed by a newer install script"),
    UNIT_NEEDS_ROOT(Codes.WRONG_USER, "it runs as the system service %s, which only root can restart"),
    INSIDE_UNIT(Codes.INSIDE_SERVICE, "this command was run from inside %s, and would be stopped with it"),
    UNIDENTIFIED(Codes.SERVICE_UNIDENTIFIED, "a service is answering that could not be traced to this installation"),
    UNTRACED(Codes.SERVICE_UNIDENTIFIED, "process %s (%s) is answering, and could not be traced to this installation"),
    AMBIGUOUS(Codes.SERVICE_UNIDENTIFIED, "process %s (%s) may be its service, and there is no way to be sure"),
    HOME_MOVED(
            Codes.SERVICE_UNIDENTIFIED,
            "process %s (%s) was started in a home that has since moved, and would not find its files if it were started again in the same way"),
    START_UNKNOWN(
            Codes.SERVICE_UNIDENTIFIED,
            "process %s (%s) does not show how it was started, so it could not be started again in the same way"),

    UNSETTLED(Codes.RECOVERY_UNRESOLVED, "the last change could not be finished or undone"),
    NOT_BROUGHT_BACK(Codes.RECOVERY_UNRESOLVED, "%s %s, and %s could not be brought back"),
    REPAIR_UNFINISHED(Codes.RECOVERY_UNRESOLVED, "a repair was begun and not finished"),
    DAMAGED_RECORDS(Codes.STATE_CORRUPT, "its installation is damaged"),
    DAMAGED_FILE(Codes.STATE_CORRUPT, "%s is missing or changed");

    private static final Set<String> HOLDING = Set.of(
            Codes.BUSY,
            Codes.DECLINED,
            Codes.DOWNGRADE_REFUSED,
            Codes.PINNED,
            Codes.WITHDRAWN,
            Codes.TOO_OLD,
            Codes.NOT_IDLE,
            Codes.FAILED_BEFORE,
            Codes.OUTSIDE_WINDOW,
            Codes.NO_SERVICE,
            Codes.NO_MANAGER,
            Codes.NO_PREVIOUS,
            Codes.OTHER_MANAGER,
            Codes.PATH_OCCUPIED,
            Codes.NOT_BROKEN,
            Codes.NOT_MANAGED,
            Codes.OPERATION_ID_CONFLICT,
            Codes.STATE_TOO_NEW,
            Codes.WRONG_USER,
            Codes.INSIDE_SERVICE,
            Codes.SERVICE_UNIDENTIFIED);

    private static final Set<String> FAILED_CHECKS =
            Set.of(Codes.START_FAILED, Codes.READBACK_FAILED, Codes.MIGRATION_FAILED, Codes.CANDIDATE_CHECK_FAILED);

    private final String code;
    private final String clause;

    Reason(String code, String clause) {
        this.code = code;
        this.clause = clause;
    }

    public Cause cause(Object... details) {
        Object[] shown = Arrays.stream(details).map(Text::oneLine).toArray();
        return new Cause(code, clause.formatted(shown));
    }

    public Failure failure(Object... details) {
        return new Failure(this, cause(details));
    }

    /** Whether something stands in the way, as against something having gone wrong. */
    public boolean holds() {
        return HOLDING.contains(code);
    }

    public boolean isCodeOf(Cause cause) {
        return code.equals(cause.code());
    }

    /** What to say of a version that was rolled back with this code. A power cut or a full disk is not its failure. */
    public static String verdict(String code) {
        return FAILED_CHECKS.contains(code) ? "failed its check" : "could not take over";
    }

    /** The same cause, with where to read what the service said. */
    public static Cause withOutput(Cause cause, String file) {
        return new Cause(cause.code(), cause.reason() + " (its last output is in " + Text.oneLine(file) + ")");
    }
}
