import org.jspecify.annotations.NullMarked;

/** The fleet server and its pages. Its API is HTTP, and only the command links it. */
@NullMarked
@SuppressWarnings("module") // cli is compiled later.
module dev.keelson.console {
    requires static com.google.errorprone.annotations;
    requires static java.compiler;
    requires static org.jspecify;
    requires com.zaxxer.hikari;
    requires dev.keelson.contract;
    requires dev.keelson.net;
    requires dev.keelson.release;
    requires flyway.core;
    requires gg.jte.runtime;
    requires io.javalin;
    requires io.prometheus.metrics.model;
    requires io.prometheus.writer.text;
    requires java.sql;
    requires jdk.management;
    requires org.apache.commons.io;
    requires org.jdbi.v3.core;

    exports dev.keelson.console to
            dev.keelson.cli;
}
