package dev.keelson.console;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.keelson.console.store.Database;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.InstantSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SqliteTest extends OnEachDatabase {
    @TempDir
    Path folder;

    @Override
    public Database open(String product, InstantSource clock) throws IOException {
        return Database.sqlite(file(), product, Database.IfAbsent.CREATE, clock);
    }

    @Override
    public void restore(Path sample, int version) throws IOException {
        Files.copy(sample, file());
    }

    @Test
    void onlyItsOwnerCanReadTheFile() throws IOException {
        open("notes", InstantSource.system()).close();

        assertThat(Files.getPosixFilePermissions(file())).isEqualTo(PosixFilePermissions.fromString("rw-------"));
    }

    @Test
    void aFileThatIsNoDatabaseIsRefusedAndLeftAsItWas() throws IOException {
        Files.writeString(file(), "name = \"notes\"\n");

        assertThatIOException()
                .isThrownBy(() -> open("notes", InstantSource.system()))
                .withMessageContaining("not a database");
        assertThat(file()).hasContent("name = \"notes\"");
    }

    private Path file() {
        return folder.resolve("my fleet?mode=memory#%41.db");
    }
}
