package dev.keelson.console.store;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import com.zaxxer.hikari.pool.HikariPool;
import dev.keelson.os.Disk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Function;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.FlywayException;
import org.flywaydb.core.api.configuration.FluentConfiguration;
import org.flywaydb.core.api.exception.FlywayValidateException;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.statement.SqlStatements;

/**
 * One fleet's database. Writes take turns, among all the consoles that share it, so a transaction may read, decide and
 * write as if it were alone. A write is durable when it returns.
 */
public final class Database implements AutoCloseable {
    private static final int CONNECTIONS = 8;
    private static final int PATIENCE_MILLIS = 10_000;

    /** The statements that differ. */
    private enum Dialect {
        /** Deleting no row takes the write lock and causes no sync. Every transaction reads one moment. */
        SQLITE("delete from fleet where id = 0", "select 1", "select 1"),
        POSTGRES(
                "lock table fleet in exclusive mode",
                "set transaction isolation level repeatable read read only",
                "analyze (skip_locked) request");

        final String takeTurn;
        final String holdStill;
        final String sampleRequests;

        Dialect(String takeTurn, String holdStill, String sampleRequests) {
            this.takeTurn = takeTurn;
            this.holdStill = holdStill;
            this.sampleRequests = sampleRequests;
        }
    }

    private final HikariDataSource pool;
    private final Jdbi jdbi;
    private final Dialect dialect;
    private final InstantSource clock;

    private final ExecutorService lookers = Executors.newFixedThreadPool(
            3, Thread.ofPlatform().name("look").daemon().factory());

    /** Writers queue here, where they hold no connection that a reader could use. */
    private final Lock turn = new ReentrantLock(true);

    private Database(HikariDataSource pool, Dialect dialect, InstantSource clock) {
        this.pool = pool;
        // Statements that are put together from parts are all given the same terms.
        this.jdbi = Jdbi.create(pool)
                .configure(SqlStatements.class, statements -> statements.setUnusedBindingAllowed(true));
        this.dialect = dialect;
        this.clock = clock;
    }

    /** What to do where there is no fleet's database yet. */
    public enum IfAbsent {
        CREATE,
        /** Throw {@link NoSuchFileException}. */
        FAIL
    }

    public static Database sqlite(Path file, String product, IfAbsent ifAbsent, InstantSource clock)
            throws IOException {
        if (!Files.exists(file)) { // SQLite gives its write-ahead log this file's mode.
            if (ifAbsent == IfAbsent.FAIL) {
                throw absence();
            }
            Disk.local().replace(file, new byte[0], Disk.PRIVATE_FILE);
        }
        HikariConfig config = new HikariConfig();
        config.setJdbcUrl("jdbc:sqlite:" + file.toUri());
        config.addDataSourceProperty("journal_mode", "WAL");
        config.addDataSourceProperty("synchronous", "FULL");
        config.addDataSourceProperty("foreign_keys", "true");
        config.addDataSourceProperty("busy_timeout", Integer.toString(PATIENCE_MILLIS));
        return open(config, Dialect.SQLITE, product, ifAbsent, clock);
    }

    public static Database postgres(String url, String product, IfAbsent ifAbsent, InstantSource clock)
            throws IOException {
        HikariConfig config = PostgresUrl.parse(url);
        config.addDataSourceProperty("socketTimeout", "60");
        // Without the timeout, a console that hangs or is cut off while it holds the write lock would block the others.
        // Compiling a query takes PostgreSQL longer than running any of ours.
        config.setConnectionInitSql("set jit = off; set idle_in_transaction_session_timeout = " + PATIENCE_MILLIS);
        return open(config, Dialect.POSTGRES, product, ifAbsent, clock);
    }

    private static Database open(
            HikariConfig config, Dialect dialect, String product, IfAbsent ifAbsent, InstantSource clock)
            throws IOException {
        config.setMaximumPoolSize(CONNECTIONS);
        config.setConnectionTimeout(PATIENCE_MILLIS);
        Database database;
        try {
            database = new Database(new HikariDataSource(config), dialect, clock);
        } catch (HikariPool.PoolInitializationException e) {
            throw new IOException(firstLine(e.getCause() == null ? e : e.getCause()), e);
        }
        try {
            database.migrate(ifAbsent);
            database.claimFor(product);
            return database;
        } catch (IOException e) {
            database.close();
            throw e;
        }
    }

    public <T> T read(Function<Handle, T> work) {
        return jdbi.withHandle(work::apply);
    }

    /**
     * All that the work reads is of one moment, so that its counts and its lists agree. It must not write. It runs on a
     * platform thread, since a virtual one would queue behind a whole wave of machines after each of its queries.
     */
    public void look(Runnable work) {
        Runnable looking = () -> jdbi.useTransaction(handle -> {
            handle.execute(dialect.holdStill);
            work.run();
        });
        Results.await(CompletableFuture.runAsync(looking, lookers));
    }

    /** One transaction. Any read or write that the work makes on this thread is part of it. */
    public <T> T write(Function<Handle, T> work) {
        turn.lock();
        try {
            return jdbi.inTransaction(handle -> {
                handle.execute(dialect.takeTurn);
                return work.apply(handle);
            });
        } finally {
            turn.unlock();
        }
    }

    /** As {@link #write}, for work with no result. */
    public void change(Consumer<Handle> work) {
        write(handle -> {
            work.accept(handle);
            return true;
        });
    }

    /** Until PostgreSQL has sampled a new rollout's requests it plans for one, and takes three times as long to count many. */
    public void sampleRequests() {
        change(handle -> handle.execute(dialect.sampleRequests));
    }

    public InstantSource clock() {
        return clock;
    }

    /** The time in the form that the database stores: milliseconds since 1970. */
    public long now() {
        return clock.millis();
    }

    @Override
    public void close() {
        lookers.close();
        pool.close();
    }

    /** The steps that lead from an empty database to today's schema. */
    public static FluentConfiguration migrations() {
        return Flyway.configure()
                .locations("classpath:dev/keelson/console/migrations")
                .failOnMissingLocations(true)
                .javaMigrations(new KeysMigration())
                .ignoreMigrationPatterns(new String[0]); // By default, Flyway would accept a later schema.
    }

    private void migrate(IfAbsent ifAbsent) throws IOException {
        try {
            Flyway flyway = migrations().dataSource(pool).load();
            if (ifAbsent == IfAbsent.FAIL && flyway.info().current() == null) {
                throw absence();
            }
            flyway.migrate();
        } catch (FlywayValidateException e) {
            throw new IOException("a later Keelson, or another program, has written it", e);
        } catch (FlywayException e) {
            throw new IOException(firstLine(e), e);
        }
    }

    private void claimFor(String product) throws IOException {
        String owner = write(handle -> {
            handle.execute("insert into fleet (id, product) values (1, ?) on conflict do nothing", product);
            return handle.select("select product from fleet")
                    .mapTo(String.class)
                    .one();
        });
        if (!owner.equals(product)) {
            throw new IOException("it holds the fleet of " + owner + ", and this is " + product);
        }
    }

    private static IOException absence() {
        return new NoSuchFileException("a fleet's database");
    }

    private static String firstLine(Throwable fault) {
        return String.valueOf(fault.getMessage()).strip().replaceFirst("(?s)\\.?(\n.*)?$", "");
    }
}
