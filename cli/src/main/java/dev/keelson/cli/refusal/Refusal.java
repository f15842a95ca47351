package dev.keelson.cli.refusal;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.util.Objects;

/** Input that the command will not act on. The message is complete, and is all that the publisher sees. */
public final class Refusal extends IOException {
    private static final long serialVersionUID = 1L;

    public Refusal(String message) {
        super(message);
    }

    /** A fault in words. The JDK's file exceptions carry only a path, and leave the reason to their class. */
    public static String reason(Throwable fault) {
        return switch (fault) {
            case NoSuchFileException e -> e.getFile() + " does not exist";
            case AccessDeniedException e -> e.getFile() + ": permission denied";
            case FileAlreadyExistsException e -> e.getFile() + " is in the way";
            case NotDirectoryException e -> e.getFile() + " is not a folder";
            default ->
                Objects.requireNonNullElse(fault.getMessage(), fault.getClass().getSimpleName());
        };
    }
}
