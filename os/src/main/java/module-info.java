import org.jspecify.annotations.NullMarked;

/** All that differs by platform. */
@NullMarked
module dev.keelson.os {
    requires static transitive org.jspecify;

    exports dev.keelson.os;
}
