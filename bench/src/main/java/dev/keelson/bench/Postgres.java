package dev.keelson.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** A throwaway PostgreSQL. A shell stops and removes it when that shell's input ends, so it goes even if this process is killed. */
final class Postgres implements AutoCloseable {
    /** It is in /var/tmp because /tmp may be in memory, where a sync costs nothing. */
    private static final String KEEPER = """
            TMPDIR=$(mktemp -d -p /var/tmp)
            export TMPDIR
            trap 'rm -rf "$TMPDIR"' EXIT
            trap '' PIPE
            chmod 755 "$TMPDIR"
            folder=$(sh "$1" start "$2" </dev/null)
            head -n 1 "$folder/data/postmaster.pid" && cat >/dev/null
            sh "$1" stop "$folder"
            """;

    private final Account host;
    private final Process keeper;
    private final ProcessHandle server;
    private final int port;

    Postgres(Account host, int port) throws IOException {
        this.host = host;
        this.port = port;
        String script =
                Path.of("../console/src/test/sh/postgres.sh").toRealPath().toString();
        keeper = host.start("setsid", "sh", "-ec", KEEPER, "sh", script, String.valueOf(port));
        String pid = keeper.inputReader().readLine();
        if (pid == null) {
            throw new IOException("PostgreSQL did not start");
        }
        server = ProcessHandle.of(Long.parseLong(pid)).orElseThrow();
    }

    String url() {
        return "postgresql://keelson:p%40ss%2Fword@127.0.0.1:" + port + "/postgres";
    }

    /** The rows as text, with an empty text for a null. No value may have a line break or a bar in it. */
    List<List<String>> query(String sql) throws IOException {
        Files.writeString(host.home().resolve("query.sql"), sql);
        host.run("psql -X -A -t -v ON_ERROR_STOP=1 -f query.sql -o rows '" + url() + "'");
        return Files.readAllLines(host.home().resolve("rows")).stream()
                .map(row -> List.of(row.split("\\|", -1)))
                .toList();
    }

    List<ProcessHandle> processes() {
        return Stream.concat(Stream.of(server), server.children()).toList();
    }

    @Override
    public void close() throws IOException {
        keeper.getOutputStream().close();
        keeper.onExit().join();
    }
}
