package dev.keelson.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Archives as the real tools write them. A tool that is missing fails its case with the shell's "not found". */
@Tag("rig")
class ArchiversRigTest {
    private static final String LONG_NAME = "döcs/" + "長い名前-".repeat(15) + "/" + "x".repeat(120) + "🙂.txt";

    private Desk desk;

    @BeforeEach
    void setUp(@TempDir Path folder) throws Exception {
        desk = Desk.ready(folder);
        desk.write("top/bin/notes", Desk.script("1.0"));
        desk.write("top/" + LONG_NAME, "text");
        desk.write("top/plain", "plain");
        desk.shell("cd top; mkdir empty; chmod 755 bin/notes; chmod 640 plain; ln bin/notes bin/hard");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            n.tar.gz  | true  | tar -czf n.tar.gz top
            n.tar     | true  | tar --format=pax -C top -cf n.tar .
            n.tar.xz  | true  | bsdtar -caf n.tar.xz top
            n.tar.zst | true  | bsdtar -caf n.tar.zst ./top
            n.tar.bz2 | true  | bsdtar --format=gnutar -cjf n.tar.bz2 top
            n.zip     | true  | bsdtar -caf n.zip top
            n.zip     | true  | zip -qry n.zip top
            n.zip     | true  | LC_ALL=C zip -qry -fz n.zip top
            n.tar.gz  | true  | python3 -m tarfile -c n.tar.gz top
            n.zip     | false | python3 -m zipfile -c n.zip top
            """)
    void anArchiveIsTheSameReleaseAsItsFolder(String archive, boolean keepsLinks, String command) throws Exception {
        if (keepsLinks) {
            Files.createSymbolicLink(desk.root.resolve("top/soft"), Path.of(LONG_NAME));
        }
        make(command);
        desk.succeeds("release 1.0 --artifact any=" + archive);
        assertThat(desk.fetch("1.0").resolve(LONG_NAME)).hasContent("text");
        assertThat(desk.succeeds("release 1.0 --artifact any=top")).endsWith("Nothing changed.\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            n.tar | ../top/plain | tar -cPf n.tar top/bin -C top ../top/plain
            n.tar | /top/plain   | bsdtar -cPf n.tar top/bin "$PWD/top/plain"
            n.zip | ../top/plain | cd top; zip -q ../n.zip bin/notes ../top/plain
            n.zip | out          | ln -s ../../keelson.toml top/out; zip -qry n.zip top
            n.tar | out          | ln -s /etc top/out; python3 -m tarfile -c n.tar top
            """)
    void anEntryThatEscapesIsRefusedByName(String archive, String entry, String command) throws Exception {
        make(command);
        assertThat(desk.refuses("release 1.0 --artifact any=" + archive)).contains(entry + "\"");
    }

    @Test
    void aTarballWithLatin1NamesIsRefusedRatherThanMisnamed() throws Exception {
        make(
                "python3 -c \"import tarfile; t = tarfile.open('n.tar', 'w', format=tarfile.GNU_FORMAT, encoding='latin-1');"
                        + " t.add('top/bin'); t.add('top/plain', 'top/caf\\xe9'); t.close()\"");
        assertThat(desk.refuses("release 1.0 --artifact any=n.tar")).contains("top/caf", "not UTF-8");
    }

    private void make(String command) throws Exception {
        desk.shell("export LC_ALL=C.UTF-8; " + command);
    }
}
