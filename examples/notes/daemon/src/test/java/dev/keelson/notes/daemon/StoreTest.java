package dev.keelson.notes.daemon;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.keelson.fakedisk.FakeDisk;
import dev.keelson.fakedisk.Fault;
import dev.keelson.fakedisk.Hook;
import dev.keelson.notes.daemon.Notes.Add;
import dev.keelson.notes.daemon.Notes.Note;
import dev.keelson.os.Disk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class StoreTest {
    private static final Path NOTES = Path.of("/notes");
    private static final Add MILK = new Add("first", "milk");
    private static final Add EGGS = new Add("second", "eggs");

    @Test
    void theSampleOfFormat1Opens() throws IOException {
        Store store = loaded(
                Disk.local(), Path.of("target/test-classes/samples/notes").toAbsolutePath());

        assertThat(store.after(0)).containsExactly(new Note(1, "milk"), new Note(2, "café, \"black\""));
        assertThat(store.add(new Add("0b6f6f0e-5a55-4c1c-9d0b-0d8a3f1f7c11", "milk")))
                .isEqualTo(new Note(1, "milk"));
    }

    @ParameterizedTest
    @EnumSource
    void anAddRetriedAfterAnyFaultAndARestartIsStoredOnceAndOutlivesAPowerCut(Fault.Kind kind) throws IOException {
        for (int at = 0; ; at++) {
            FakeDisk disk = new FakeDisk();
            Store store = loaded(disk, NOTES);
            store.add(MILK);
            Fault fault = new Fault(kind, at);
            disk.hook(fault);
            Throwable thrown = catchThrowable(() -> store.add(EGGS));
            assertThat(thrown != null).as("no acknowledgement after a fault").isEqualTo(fault.struck());
            disk.kill();
            disk.hook(Hook.NONE);

            assertThat(loaded(disk, NOTES).add(EGGS)).isEqualTo(new Note(2, "eggs"));

            for (int seed = 0; seed < 20; seed++) {
                FakeDisk cut = disk.copy();
                cut.cutPower(seed);
                assertThat(loaded(cut, NOTES).after(0)).containsExactly(new Note(1, "milk"), new Note(2, "eggs"));
            }
            if (!fault.struck()) {
                return;
            }
        }
    }

    @Test
    void aNoteOfALaterFormatIsNamedAndLeftAlone(@TempDir Path folder) throws IOException {
        Path note = Files.writeString(folder.resolve("1.json"), "{\"format\":2}");

        assertThatIOException()
                .isThrownBy(() -> loaded(Disk.local(), folder))
                .withMessageStartingWith(note + " cannot be read");
        assertThat(note).hasContent("{\"format\":2}");
    }

    private static Store loaded(Disk disk, Path directory) throws IOException {
        Store store = new Store(disk, directory);
        store.load();
        return store;
    }
}
