package dev.keelson.transaction;

/** The steps of an upgrade. Each is journalled before its effects begin. */
enum Phase {
    STAGED,
    HANDING_OVER,
    RUNNING_EXPERIMENT,
    READBACK,
    PROMOTE_INTENT,
    PROMOTED,
    ROLLBACK_INTENT,
    ROLLED_BACK;

    boolean mayFollow(Phase last) {
        return switch (this) {
            case STAGED -> false;
            case HANDING_OVER -> last == STAGED;
            case RUNNING_EXPERIMENT -> last == HANDING_OVER;
            case READBACK -> last == RUNNING_EXPERIMENT;
            case PROMOTE_INTENT -> last == READBACK;
            case PROMOTED -> last == PROMOTE_INTENT;
            case ROLLBACK_INTENT -> last == HANDING_OVER || last == RUNNING_EXPERIMENT || last == READBACK;
            case ROLLED_BACK -> last == ROLLBACK_INTENT;
        };
    }
}
