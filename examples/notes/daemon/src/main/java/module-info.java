import org.jspecify.annotations.NullMarked;

/** The example's daemon. */
@NullMarked
module dev.keelson.notes.daemon {
    requires transitive dev.keelson.daemon;
    requires transitive dev.keelson.entries;
    requires dev.keelson.json;

    exports dev.keelson.notes.daemon;
}
