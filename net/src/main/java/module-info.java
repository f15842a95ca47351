import org.jspecify.annotations.NullMarked;

/** HTTP connections through a machine's own proxies, trusting its own authorities. It is not API. */
@NullMarked
@SuppressWarnings("module") // Its users are compiled later.
module dev.keelson.net {
    requires static org.jspecify;

    exports dev.keelson.net to
            dev.keelson.entries,
            dev.keelson.release;
}
