package dev.keelson.fakedisk;

import java.io.IOException;
import java.nio.file.FileSystemException;

/** Counts the effects of one run, and strikes at one of them. */
public final class Fault implements Hook {
    /** What happens at the chosen effect. */
    public enum Kind {
        CRASH_BEFORE,
        CRASH_AFTER,
        /** The effect fails, and so does every later creation and write. */
        ENOSPC,
        EIO,
        /** The effect happens, and is reported to have failed. */
        EIO_AFTER
    }

    private final Kind kind;
    private final int at;
    private int effects;

    /** Strikes at the effect with this index, from 0. */
    public Fault(Kind kind, int at) {
        this.kind = kind;
        this.at = at;
    }

    /** Only counts. */
    public static Fault never() {
        return new Fault(Kind.EIO, Integer.MAX_VALUE);
    }

    /** How many effects the run has attempted. */
    public int effects() {
        return effects;
    }

    public boolean struck() {
        return effects > at;
    }

    @Override
    public void around(Effect effect, Step step) throws IOException {
        int index = effects++;
        if (index < at || (index > at && !outlastsItsStrike(effect))) {
            step.take();
            return;
        }
        if (index == at && (kind == Kind.CRASH_AFTER || kind == Kind.EIO_AFTER)) {
            step.take();
        }
        throw switch (kind) {
            case CRASH_BEFORE, CRASH_AFTER -> throw new Crash(effect);
            case ENOSPC -> new FileSystemException(effect.path().toString(), null, FakeDisk.NO_SPACE);
            case EIO, EIO_AFTER -> new FileSystemException(effect.path().toString(), null, "Input/output error");
        };
    }

    /** The dead do nothing more, although Java runs their finally blocks. */
    private boolean outlastsItsStrike(Effect effect) {
        return switch (kind) {
            case CRASH_BEFORE, CRASH_AFTER -> true;
            case ENOSPC -> effect.kind() == Effect.Kind.CREATE || effect.kind() == Effect.Kind.WRITE;
            case EIO, EIO_AFTER -> false;
        };
    }
}
