package dev.keelson.console;

import dev.keelson.console.site.SiteFiles;
import dev.keelson.console.web.RateLimit;
import io.javalin.Javalin;
import io.javalin.compression.CompressionStrategy;
import io.javalin.config.RoutesConfig;
import io.javalin.util.JavalinException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.NetworkConnectionLimit;
import org.eclipse.jetty.server.ServerConnector;

/** A web server, listening until it is closed. */
public final class Server implements AutoCloseable {
    private static final int BODY_LIMIT = 64 * 1024;

    /** The backlog is large because a whole fleet calls at once when a console restarts. */
    private static final int BACKLOG = 4096;

    private final Javalin javalin;

    private Server(Javalin javalin) {
        this.javalin = javalin;
    }

    /** Serves only the site's files, as any static host would. */
    public static Server ofSite(Path site, String host, int port) throws IOException {
        return start(host, port, new SiteFiles(site)::addTo);
    }

    static Server start(String host, int port, Consumer<RoutesConfig> routes) throws IOException {
        Javalin javalin = Javalin.create(config -> {
            config.startup.showJavalinBanner = false;
            config.startup.showOldJavalinVersionWarning = false;
            config.startup.startupWatcherEnabled = false;
            config.concurrency.useVirtualThreads = true; // Each poll and each download waits on one.
            // A Range header counts the file's uncompressed bytes.
            config.http.compressionStrategy = CompressionStrategy.NONE;
            config.http.maxRequestSize = BODY_LIMIT;
            config.http.prefer405over404 = true;
            config.jetty.addConnector((server, http) -> {
                // Jetty's header cache would take more memory than the rest of a connection.
                http.setHeaderCacheSize(0);
                ServerConnector connector = new ServerConnector(server, new HttpConnectionFactory(http));
                connector.setHost(host);
                connector.setPort(port);
                connector.setAcceptQueueSize(BACKLOG);
                server.addBean(new NetworkConnectionLimit(Capacity.connections(), connector));
                return connector;
            });
            config.registerPlugin(RateLimit.plugin());
            config.routes.before(context -> context.header("X-Content-Type-Options", "nosniff"));
            routes.accept(config.routes);
        });
        try {
            return new Server(javalin.start());
        } catch (JavalinException e) {
            Throwable cause = e;
            while (cause.getCause() != null) {
                cause = cause.getCause();
            }
            throw new IOException(cause.getMessage() == null ? "there is no such host" : cause.getMessage(), e);
        }
    }

    public int port() {
        return javalin.port();
    }

    @Override
    public void close() {
        javalin.stop();
    }
}
