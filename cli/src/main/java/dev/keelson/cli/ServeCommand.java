package dev.keelson.cli;

import dev.keelson.cli.config.Config;
import dev.keelson.cli.refusal.Refusal;
import dev.keelson.cli.serve.SiteServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.SocketException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "serve", description = "Serves the site until it is stopped.")
final class ServeCommand implements Keelson.Action {
    private static final int USUAL_PORT = 8080;

    @Option(
            names = "--port",
            paramLabel = "N",
            description = "0 takes any free port. Default: that of a loopback url in keelson.toml, or 8080")
    @Nullable
    Integer port;

    @Option(names = "--host", paramLabel = "ADDRESS", description = "The address to listen on. Default: 127.0.0.1")
    String host = "127.0.0.1";

    @Override
    public void run(Invocation invocation, Project project) throws IOException {
        try (SiteServer server = listen(project.site(), port == null ? configuredPort(project) : port)) {
            // The first release has to name the address, so with --port 0 the server comes before the site.
            if (!Files.exists(project.site())) {
                invocation.note("\"" + project.siteName() + "\" does not exist yet. keelson release creates it.");
            }
            String shown = host.contains(":") ? "[" + host + "]" : host;
            invocation.say("Serving " + project.siteName() + " at http://" + shown + ":" + server.port());
            new CountDownLatch(1).await();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private SiteServer listen(Path site, int number) throws IOException {
        if (number < 0 || number > 65535) {
            throw new Refusal("--port must be from 0 to 65535.");
        }
        try {
            return new SiteServer(site, new InetSocketAddress(host, number));
        } catch (SocketException e) {
            throw new Refusal("cannot listen on " + host + ":" + number + " (" + Refusal.reason(e)
                    + "). Choose another --port or --host.");
        }
    }

    private static int configuredPort(Project project) throws IOException {
        if (!Files.exists(project.configFile())) {
            return USUAL_PORT;
        }
        Config config = project.config();
        return config.isLocal() && config.url().getPort() > 0 ? config.url().getPort() : USUAL_PORT;
    }
}
