package dev.keelson.e2e.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keelson.e2e.harness.Job;
import dev.keelson.e2e.harness.Publisher;
import dev.keelson.e2e.harness.Sandbox;
import dev.keelson.e2e.harness.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A publisher's console on loopback, behind nginx with TLS under a private authority. It serves the site too. */
final class ProxiedConsole {
    private final Shell proxy;
    private final Job console;
    private final int port = Sandbox.freePort();
    private final int securePort = Sandbox.freePort();

    /** It changes the publisher's url, so it must come before the first release. */
    ProxiedConsole(Sandbox sandbox, Publisher publisher) throws IOException {
        Path toml = publisher.shell().home().resolve("keelson.toml");
        Files.writeString(toml, Files.readString(toml).replace(publisher.url(), url()));
        console = publisher
                .shell()
                .start("exec keelson console --port " + port + " --public-url " + url() + " --trusted-proxy 127.0.0.1");
        proxy = sandbox.shell("proxy").provide("nginx", "openssl");
        proxy.run("""
                set -e
                certify() { openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 "$@"; }
                certify -subj /CN=authority -keyout authority.key -out authority.pem
                certify -subj /CN=console -keyout console.key -out console.pem -CA authority.pem -CAkey authority.key \\
                    -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:false
                """).exits(0);
        Files.writeString(proxy.home().resolve("nginx.conf"), """
                daemon off; master_process off; user root; pid nginx.pid;
                events {}
                http {
                    access_log off;
                    client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;
                    server {
                        listen 127.0.0.1:%d ssl http2; ssl_certificate console.pem; ssl_certificate_key console.key;
                        location / {
                            proxy_pass http://127.0.0.1:%d;
                            proxy_set_header X-Forwarded-For $proxy_add_x_forwarded_for;
                        }
                    }
                }
                """.formatted(securePort, port));
        proxy.start("exec nginx -e stderr -p \"$HOME\" -c nginx.conf");
    }

    String url() {
        return "https://127.0.0.1:" + securePort;
    }

    /** The console's own address, which goes round the proxy. */
    String directUrl() {
        return "http://127.0.0.1:" + port;
    }

    /** The bundle that a machine must trust. */
    Path authority() {
        return proxy.home().resolve("authority.pem");
    }

    /** Waits until the console answers through the proxy, and gives the link that it printed for its first admin. */
    String awaitLink() throws IOException {
        Sandbox.eventually("the console gives its link", () -> {
            assertThat(console.isRunning()).as("the console is running").isTrue();
            return console.outputSoFar().matches("(?s).*link: \\S+\n");
        });
        Sandbox.eventually(
                "the proxy answers",
                () -> proxy.run("curl -fsS --cacert authority.pem $1/sign-in", url())
                                .exitCode()
                        == 0);
        return console.outputSoFar().replaceFirst("(?s).*link: (\\S+).*", "$1");
    }
}
