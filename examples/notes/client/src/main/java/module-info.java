import org.jspecify.annotations.NullMarked;

/** The example's command. */
@NullMarked
module dev.keelson.notes.client {
    requires dev.keelson.entries;
    requires dev.keelson.json;
    requires dev.keelson.notes.daemon;
    requires dev.keelson.supervisor;
}
