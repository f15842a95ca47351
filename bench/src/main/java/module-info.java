import org.jspecify.annotations.NullMarked;

/** The benchmarks. */
@NullMarked
module dev.keelson.bench {
    requires dev.keelson.os;
    requires dev.keelson.supervisor;
    requires jdk.httpserver;
    requires org.update4j;
}
