package dev.keelson.console.store;

import dev.keelson.release.Version;
import java.util.List;
import java.util.Map;
import org.flywaydb.core.api.MigrationVersion;
import org.flywaydb.core.api.migration.Context;
import org.flywaydb.core.api.migration.JavaMigration;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.statement.PreparedBatch;

/** Fills in the keys of names and versions, which SQL cannot compute. */
final class KeysMigration implements JavaMigration {
    @Override
    public MigrationVersion getVersion() {
        return MigrationVersion.fromVersion("3");
    }

    @Override
    public String getDescription() {
        return "keys";
    }

    @Override
    public Integer getChecksum() {
        return 0;
    }

    @Override
    public boolean canExecuteInTransaction() {
        return true;
    }

    @Override
    public void migrate(Context context) {
        Jdbi.create(context.getConnection()).useHandle(KeysMigration::fill);
    }

    private static void fill(Handle handle) {
        for (String table : List.of("machine", "rollout", "request")) {
            for (String version : handle.select("select distinct version from " + table)
                    .mapTo(String.class)
                    .list()) {
                String key = Version.parse(version).orElseThrow().sortKey();
                handle.execute("update " + table + " set version_key = ? where version = ?", key, version);
            }
        }
        handle.execute("""
                update request set from_key = coalesce((select m.version_key from machine m
                    where m.id = request.machine and m.version_key < request.version_key), '')""");
        PreparedBatch names = handle.prepareBatch("update machine set name_key = ? where id = ?");
        handle.select("select id, name from machine")
                .map((row, _) -> Map.entry(row.getString(1), row.getString(2)))
                .forEach(machine -> names.add(Names.key(machine.getValue()), machine.getKey()));
        names.execute();
    }
}
