package dev.keelson.notes.client;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keelson.os.Disk;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class AccountTest {
    @Test
    void theSampleOfFormat1Opens() throws IOException {
        assertThat(new Account(Disk.local(), Path.of("src/test/resources/samples/account.json")).name())
                .contains("Ada");
    }
}
