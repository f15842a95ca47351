package dev.keelson.contract;

/** The names in a state directory that something other than the installer reads. */
public final class StateFiles {

    /** Follows the product's name, in the usual name of the directory itself. */
    public static final String DIRECTORY_SUFFIX = "-install";

    /** The kept install script. */
    public static final String BOOTSTRAP = "bootstrap";

    public static final String BOOTSTRAP_WINDOWS = "bootstrap.ps1";

    public static final String KITS = "kit";

    /** The folder, in the installer's kit, that has its class cache. */
    public static final String CLASS_CACHE = "cache";

    public static final String LOCK = "lock";
    public static final String SETTINGS = "settings.json";

    /** It exists while a version is pinned. */
    public static final String PIN = "pin.json";

    public static final String MIRROR = "mirror";
    public static final String RELEASES = "releases";
    public static final String RECEIPTS = "receipts";

    /** It exists while an operation has not settled. */
    public static final String OPERATION = "operation.json";

    public static final String TRANSACTION = "transaction";
    public static final String JOURNAL = TRANSACTION + "/journal";

    /** It exists while a release is installed. */
    public static final String STABLE = TRANSACTION + "/stable";

    /** It exists while an operation that has not settled may have changed the product's data. */
    public static final String BACKUP = "backup.json";

    /** It exists while a repair has not finished. */
    public static final String REPAIR = "repair";

    /** The kits that would not start. Only the install script writes it, and removes it. */
    public static final String UNFIT = "kit.unfit";

    /** The pins of a newer installer, for the script. It serves one run, and is swept with the other drafts. */
    public static final String RENEWAL = "renewal.draft";

    /** A product's clients share this lock while they start its service, and a handover holds it alone. */
    public static final String SPAWN_LOCK = "spawn.lock";

    /** The pid of the installer that holds {@link #SPAWN_LOCK}. */
    public static final String SPAWN_PID = "spawn.pid";

    private StateFiles() {}
}
