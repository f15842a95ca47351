package dev.keelson.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.PipedReader;
import java.io.PipedWriter;
import java.net.URI;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(20)
class ServeTest {
    private Desk desk;
    private Thread server;
    private String address;

    @BeforeEach
    void serve(@TempDir Path folder) throws IOException {
        desk = new Desk(folder);
        desk.write("site/digits", "0123456789");
        desk.write("site/.draft/digits", "private");
        desk.write("site/.lock", "");
        PipedReader said = new PipedReader();
        PipedWriter out = new PipedWriter(said);
        server = Thread.ofPlatform().start(() -> desk.run("serve --port 0", out, out));
        String line = new BufferedReader(said).readLine();
        assertThat(line).matches("Serving site at http://127\\.0\\.0\\.1:[1-9]\\d+");
        address = line.substring(line.indexOf("http"));
    }

    @AfterEach
    void stop() throws InterruptedException {
        server.interrupt();
        server.join();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            | 0123456789 200
            -r 2-4 | 234 206 bytes 2-4/10
            -r 7- | 789 206 bytes 7-9/10
            -r -2 | 89 206 bytes 8-9/10
            -r 8-99 | 89 206 bytes 8-9/10
            -r 10- | 416 bytes */10
            -r 0-1,4-5 | 0123456789 200
            -r 2-4 -H If-Range:x | 0123456789 200
            -I -o /dev/null | 200
            -X PUT -o /dev/null | 405
            """)
    void rangesAreServedAsAStaticHostServesThem(String options, String answer) throws Exception {
        assertThat(curl(options == null ? "" : options, "/digits")).isEqualTo(answer);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"/", "/none", "/.lock", "/.draft/digits", "/../keelson/kits/install.sh", "/%2e%2e%2fsite/digits"
            })
    void nothingButTheSitesFilesIsServed(String path) throws Exception {
        assertThat(curl("--path-as-is -o /dev/null", path)).isIn("400", "404");
    }

    @Test
    void aPortInUseIsNamed() throws IOException {
        int port = URI.create(address).getPort();
        assertThat(desk.refuses("serve --port " + port)).startsWith("cannot listen on 127.0.0.1:" + port + " (");
    }

    private String curl(String options, String path) throws Exception {
        return desk.shell("curl -sS --noproxy '*' -w ' %{http_code} %header{content-range}' " + options + " " + address
                        + path)
                .strip();
    }
}
