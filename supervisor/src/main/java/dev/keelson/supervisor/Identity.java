package dev.keelson.supervisor;

import dev.keelson.daemon.BuildId;
import dev.keelson.daemon.Contract;
import dev.keelson.daemon.rendezvous.Holder;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One instance of a daemon, as a probe found it. Nothing but a probe makes one, so no handshake can come before the
 * identity is known. Two are equal when they are the same instance.
 */
public final class Identity {
    private final Contract contract;
    private final BuildId build;
    private final long startedAt;
    private final Holder holder;

    Identity(Contract contract, BuildId build, long startedAt, Holder holder) {
        this.contract = contract;
        this.build = build;
        this.startedAt = startedAt;
        this.holder = holder;
    }

    public Contract contract() {
        return contract;
    }

    public BuildId build() {
        return build;
    }

    /** In epoch milliseconds; 0 for a daemon from before the hello route. */
    public long startedAt() {
        return startedAt;
    }

    /** Empty when no gate holder stands behind the socket. */
    public Optional<Long> pid() {
        return pidOf(holder);
    }

    Holder holder() {
        return holder;
    }

    static Optional<Long> pidOf(Holder holder) {
        return switch (holder) {
            case Holder.None _ -> Optional.empty();
            case Holder.Proven(var id) -> Optional.of(id.pid());
            case Holder.Unproven(long pid) -> Optional.of(pid);
        };
    }

    /** Whether a greeting on a new link came from this instance. */
    boolean answers(Identity other) {
        return startedAt == other.startedAt && contract.equals(other.contract) && build.equals(other.build);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Identity that && answers(that) && holder.equals(that.holder);
    }

    @Override
    public int hashCode() {
        return Long.hashCode(startedAt);
    }

    @Override
    public String toString() {
        return "contract " + contract + ", build " + build
                + pid().map(pid -> ", pid " + pid).orElse("");
    }
}
