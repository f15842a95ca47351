import org.jspecify.annotations.NullMarked;

/** HTTP connections through a machine's own proxies, trusting its own authorities, and a console's calls. It is not API. */
@NullMarked
@SuppressWarnings("module") // Its users are compiled later.
module dev.keelson.net {
    requires static org.jspecify;
    requires transitive dev.keelson.json;

    exports dev.keelson.net to
            dev.keelson.console,
            dev.keelson.entries,
            dev.keelson.installer,
            dev.keelson.release,
            dev.keelson.upload;
}
