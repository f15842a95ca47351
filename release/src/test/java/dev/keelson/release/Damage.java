package dev.keelson.release;

import java.io.ByteArrayOutputStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;

/** One way to spoil bytes. What it gives always differs from what it was given. */
record Damage(Kind kind, int place, int bits) {
    enum Kind {
        CHANGE,
        CUT,
        DROP,
        INSERT
    }

    static Arbitrary<Damage> any() {
        return Combinators.combine(
                        Arbitraries.of(Kind.class),
                        Arbitraries.integers().between(0, 1 << 24),
                        Arbitraries.integers().between(1, 255))
                .as(Damage::new);
    }

    byte[] of(byte[] whole) {
        int at = place % whole.length;
        ByteArrayOutputStream spoilt = new ByteArrayOutputStream();
        spoilt.write(whole, 0, at);
        if (kind == Kind.CHANGE || kind == Kind.INSERT) {
            spoilt.write(whole[at] ^ bits);
        }
        int rest = switch (kind) {
            case CHANGE, DROP -> at + 1;
            case INSERT -> at;
            case CUT -> whole.length;
        };
        spoilt.write(whole, rest, whole.length - rest);
        return spoilt.toByteArray();
    }
}
