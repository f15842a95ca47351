import org.jspecify.annotations.NullMarked;

/** Beacon, the product of the demo and the end-to-end tests. It knows nothing of Keelson. */
@NullMarked
module dev.keelson.beacon {
    requires static org.jspecify;
    requires jdk.httpserver;
}
