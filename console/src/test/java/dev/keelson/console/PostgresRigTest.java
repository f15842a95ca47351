package dev.keelson.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.keelson.console.store.Database;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.InstantSource;
import java.util.Map;
import java.util.Objects;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("rig")
class PostgresRigTest extends OnEachDatabase {
    private static String folder;
    private static String address;

    @BeforeAll
    static void start() throws IOException {
        int port;
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        folder = postgres("start", Integer.toString(port));
        address = "127.0.0.1:" + port + "/postgres";
    }

    @AfterAll
    static void stop() throws IOException {
        postgres("stop", folder);
    }

    @BeforeEach
    void empty() throws SQLException {
        try (var connection = DriverManager.getConnection("jdbc:postgresql://" + address, "keelson", "p@ss/word");
                var statement = connection.createStatement()) {
            statement.execute("drop schema public cascade; create schema public");
        }
    }

    @Override
    public Database open(String product, InstantSource clock) throws IOException {
        return Database.postgres("postgres://keelson:p@ss%2Fword@" + address, product, Database.IfAbsent.CREATE, clock);
    }

    @Override
    public void restore(Path sample, int version) {
        String url = "jdbc:postgresql://" + address;
        Database.migrations()
                .dataSource(url, "keelson", "p@ss/word")
                .target(Integer.toString(version))
                .load()
                .migrate();
        try (Handle from = Jdbi.open("jdbc:sqlite:" + sample.toUri() + "?immutable=1");
                Handle to = Jdbi.open(url + "?stringtype=unspecified", "keelson", "p@ss/word")) {
            String tables = "select name from sqlite_master where type = 'table' and name not like 'flyway%'";
            for (String table : from.select(tables).mapTo(String.class).list()) {
                for (Map<String, Object> row :
                        from.select("select * from " + table).mapToMap().list()) {
                    Object[] texts = row.values().stream()
                            .map(value -> Objects.toString(value, null))
                            .toArray();
                    to.execute("insert into " + table + " values (?" + ", ?".repeat(texts.length - 1) + ")", texts);
                }
            }
        }
    }

    @Test
    void anEmptyDatabaseIsLeftEmptyUnlessItIsToBeCreated() throws IOException {
        String url = "postgres://keelson:p@ss%2Fword@" + address;
        for (int i = 0; i < 2; i++) {
            assertThatThrownBy(() -> Console.onPostgres("notes", url, false)).isInstanceOf(NoSuchFileException.class);
        }
        Console.onPostgres("notes", url, true).close();
        Console.onPostgres("notes", url, false).close();
    }

    @Test
    void jdbcsUrlIsTakenTooAndNoRefusalRepeatsAPassword() throws IOException {
        Console.onPostgres("notes", "jdbc:postgresql://" + address + "?user=keelson&password=p@ss/word", true)
                .close();

        for (String user : new String[] {"keelson:hunter2@", "keelson:hunter2/x@", "keelson:hunter2%@"}) {
            assertThatIOException()
                    .isThrownBy(() -> Console.onPostgres("notes", "postgresql://" + user + address, true))
                    .withMessageMatching(".*(password authentication failed|its URL is not like).*")
                    .withMessageNotContaining("hunter2");
        }
    }

    private static String postgres(String verb, String argument) throws IOException {
        Process script = new ProcessBuilder("src/test/sh/postgres.sh", verb, argument)
                .redirectErrorStream(true)
                .start();
        String output = new String(script.getInputStream().readAllBytes(), UTF_8).strip();
        assertThat(script.onExit().join().exitValue()).as(output).isZero();
        return output;
    }
}
