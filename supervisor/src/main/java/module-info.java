import org.jspecify.annotations.NullMarked;

/** The half that runs in a daemon's clients, and never in the daemon. */
@NullMarked
module dev.keelson.supervisor {
    requires static transitive org.jspecify;
    requires transitive dev.keelson.daemon;
    requires transitive dev.keelson.os;

    exports dev.keelson.supervisor;
}
