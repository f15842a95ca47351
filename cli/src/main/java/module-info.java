import org.jspecify.annotations.NullMarked;

/** The publisher's {@code keelson} command. */
@NullMarked
@SuppressWarnings("module") // dist is compiled later.
module dev.keelson.cli {
    requires static org.jspecify;
    requires com.github.luben.zstd_jni;
    requires dev.keelson.console;
    requires dev.keelson.json;
    requires dev.keelson.os;
    requires dev.keelson.release;
    requires info.picocli;
    requires jbsdiff;
    requires org.apache.commons.compress;
    requires org.apache.commons.io;
    requires org.apache.commons.text;
    requires org.tomlj;
    requires org.tukaani.xz;

    exports dev.keelson.cli.jdk to
            dev.keelson.dist;
    exports dev.keelson.cli.tarball to
            dev.keelson.dist;

    opens dev.keelson.cli to
            info.picocli;
}
