import org.jspecify.annotations.NullMarked;

/** JSON objects with checked fields, for Keelson's stored formats. */
@NullMarked
module dev.keelson.json {
    requires static transitive org.jspecify;
    requires com.fasterxml.jackson.core;

    exports dev.keelson.json;
}
