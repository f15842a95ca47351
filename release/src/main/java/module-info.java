import org.jspecify.annotations.NullMarked;

/** Signed documents, versions, platforms, verified download and unpacking. */
@NullMarked
module dev.keelson.release {
    requires static transitive org.jspecify;
    requires transitive dev.keelson.json;
    requires transitive dev.keelson.os;
    requires dev.keelson.net;

    exports dev.keelson.release;
}
