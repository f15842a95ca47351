import org.jspecify.annotations.NullMarked;

/** A crash-safe two-slot upgrade of whatever a host knows how to stop, switch and start. */
@NullMarked
module dev.keelson.transaction {
    requires transitive dev.keelson.os;
    requires dev.keelson.json;

    exports dev.keelson.transaction;
}
