package dev.keelson.installer.path;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keelson.installer.state.Installed;
import dev.keelson.installer.state.Layout;
import dev.keelson.os.Disk;
import dev.keelson.os.Family;
import dev.keelson.release.Executable;
import dev.keelson.release.Sha256;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;

/**
 * The command on PATH: a link to a native executable, or else a shim that execs the release by its real path. Either way
 * a process names the release that it came from, and one rename switches to another. On Windows, where a link needs a privilege, it is always a shim.
 */
public final class CommandFile {

    private static final int SHIM_LIMIT = 64 * 1024;

    private final Disk disk;
    private final Layout layout;
    private final Path home;
    private final Path path;

    public CommandFile(Disk disk, Layout layout, Path home, Path path) {
        this.disk = disk;
        this.layout = layout;
        this.home = home;
        this.path = path;
    }

    public Path path() {
        return path;
    }

    public boolean exists() throws IOException {
        return disk.exists(path);
    }

    /** Whether it is a link or a shim that leads to one of our releases. */
    public boolean isOurs() throws IOException {
        Disk.Stat stat = disk.stat(path).orElse(null);
        if (stat != null && stat.kind() == Disk.Kind.LINK) {
            return disk.readLink(path).startsWith(layout.releases());
        }
        if (stat == null || stat.kind() != Disk.Kind.FILE || stat.size() > SHIM_LIMIT) {
            return false;
        }
        String text = new String(disk.read(path).orElse(new byte[0]), UTF_8);
        return Shim.at(path, layout.releases()).wrote(text);
    }

    /** Whether replacing it would lose something: it is there, and neither ours nor the original of an adopted copy. */
    public boolean isOccupied(Installed stable) throws IOException {
        if (!exists() || isOurs()) {
            return false;
        }
        return stable.original().isEmpty()
                || !disk.is(Disk.Kind.FILE, path)
                || !Sha256.of(disk, path).equals(Sha256.of(disk, programOf(stable)));
    }

    /** Fails now if a switch would fail later for want of rights. */
    public void requireWritable() throws IOException {
        disk.ensureDirectory(Disk.parentOf(path), 0755);
        Path draft = Disk.draftOf(path);
        disk.delete(draft);
        if (Family.WINDOWS.isHost()) {
            disk.create(draft, Disk.PRIVATE_FILE).close();
        } else {
            disk.createLink(draft, path);
        }
        disk.delete(draft);
    }

    /** Whether it is missing, or ours and leads to some other release. */
    public boolean needsMending(Installed stable) throws IOException {
        return !exists() || (isOurs() && !leadsTo(stable));
    }

    /** Durable on return. Where it leads there already, nothing is written, so a full disk cannot make it fail. */
    public void pointAt(Installed release) throws IOException {
        if (leadsTo(release)) {
            disk.syncDirectory(Disk.parentOf(path));
        } else if (!Family.WINDOWS.isHost()
                && release.description().launcher().isEmpty()
                && Executable.inspect(disk, programOf(release)).isNative()) {
            disk.replaceWithLink(path, programOf(release));
        } else {
            disk.replace(path, shim(release), 0755);
        }
    }

    /** Removes it if it is ours. */
    public void remove() throws IOException {
        if (isOurs()) {
            disk.delete(path);
        }
        if (disk.exists(Disk.parentOf(path))) {
            disk.delete(Disk.draftOf(path));
            disk.syncDirectory(Disk.parentOf(path));
        }
    }

    /** A free name beside it. */
    public Path chooseAside() throws IOException {
        Path aside = path.resolveSibling(path.getFileName() + ".old");
        for (int n = 2; disk.exists(aside); n++) {
            aside = path.resolveSibling(path.getFileName() + ".old-" + n);
        }
        return aside;
    }

    /** Moves an occupant away, unless that is done already. */
    public void moveAside(Optional<Path> aside) throws IOException {
        if (aside.isPresent() && exists() && !isOurs()) {
            if (disk.exists(aside.get())) {
                throw new IOException(aside.get() + " has been taken");
            }
            move(path, aside.get());
        }
    }

    /** Undoes {@link #moveAside} and {@link #pointAt}, from any point. */
    public void giveBack(Optional<Path> aside) throws IOException {
        remove();
        if (aside.isPresent() && disk.exists(aside.get()) && !exists()) {
            move(aside.get(), path);
        }
    }

    public boolean leadsTo(Installed release) throws IOException {
        if (disk.is(Disk.Kind.LINK, path)) {
            return disk.readLink(path).equals(programOf(release));
        }
        return isOurs() && Arrays.equals(disk.read(path).orElse(null), shim(release));
    }

    private Path programOf(Installed release) {
        return Path.of(release.launch(home).getFirst());
    }

    private byte[] shim(Installed release) {
        return Shim.at(path, layout.releases()).running(release.launch(home)).getBytes(UTF_8);
    }

    private void move(Path from, Path to) throws IOException {
        disk.rename(from, to);
        disk.syncDirectory(Disk.parentOf(path));
    }
}
