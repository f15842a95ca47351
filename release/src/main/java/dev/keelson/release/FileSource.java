package dev.keelson.release;

import dev.keelson.release.ReleaseException.Fault;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.channels.Channels;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** A copy of the site in a local folder. */
final class FileSource implements Source {
    private final Path folder;

    FileSource(URI site) {
        folder = new File(site.getPath()).toPath();
    }

    static boolean accepts(URI site) {
        return "file".equalsIgnoreCase(site.getScheme())
                && !site.isOpaque()
                && site.getPath().indexOf(0) < 0
                && (site.getAuthority() == null || site.getAuthority().equals("localhost"));
    }

    @Override
    public InputStream open(String file, long offset) throws IOException {
        if (!Files.isDirectory(folder)) {
            throw new ReleaseException(Fault.UNREACHABLE, "there is no folder " + folder);
        }
        try {
            return Channels.newInputStream(
                    Files.newByteChannel(folder.resolve(file)).position(offset));
        } catch (NoSuchFileException e) {
            throw new ReleaseException(Fault.NOT_FOUND, "the site has no " + file, e);
        }
    }
}
