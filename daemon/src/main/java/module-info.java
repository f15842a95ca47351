import org.jspecify.annotations.NullMarked;

/** A local daemon that can always be identified and replaced. */
@NullMarked
@SuppressWarnings("module") // The supervisor is built after this module, so the compiler cannot find it.
module dev.keelson.daemon {
    requires static transitive org.jspecify;
    requires transitive dev.keelson.os;
    requires tools.jackson.databind;

    exports dev.keelson.daemon;
    exports dev.keelson.daemon.rendezvous to
            dev.keelson.supervisor;
    exports dev.keelson.daemon.wire to
            dev.keelson.supervisor;

    opens dev.keelson.daemon.wire to
            tools.jackson.databind;
}
