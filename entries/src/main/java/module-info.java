import org.jspecify.annotations.NullMarked;

/** What a Java product links to work with its own installation. */
@NullMarked
module dev.keelson.entries {
    requires dev.keelson.json;

    exports dev.keelson.entries;
}
