import org.jspecify.annotations.NullMarked;

/** The benchmarks. */
@NullMarked
module dev.keelson.bench {
    requires dev.keelson.json;
    requires dev.keelson.os;
    requires dev.keelson.supervisor;
    requires java.net.http;
    requires jdk.httpserver;
    requires org.update4j;
}
