package dev.keelson.os;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class MacTableTest {
    @Test
    void theKernelsBlockGivesArgumentsThatMayBeEmptyAndVariablesWithoutTheSystemsOwn() {
        String block = "\3\0\0\0/bin/notes\0\0\0\0notes\0\0a=b\0HOME=/Users/zoë\0\0executable_path=/bin/notes\0";

        assertThat(MacTable.Start.parse(block.getBytes(UTF_8)))
                .isEqualTo(new MacTable.Start("/bin/notes", List.of("", "a=b"), Map.of("HOME", "/Users/zoë")));
    }
}
