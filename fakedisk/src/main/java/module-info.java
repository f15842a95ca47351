import org.jspecify.annotations.NullMarked;

/** For tests only: a disk that crashes, fails and loses power on request. */
@NullMarked
module dev.keelson.fakedisk {
    requires transitive dev.keelson.os;

    exports dev.keelson.fakedisk;
}
