package dev.keelson.release;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.management.ThreadMXBean;
import dev.keelson.release.ReleaseException.Fault;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** Assertions about what is refused, and at what cost. */
final class Refusals {
    private Refusals() {}

    static ReleaseException assertRefused(Fault fault, ThrowingCallable call) {
        ReleaseException refusal = (ReleaseException)
                assertThatThrownBy(call).isInstanceOf(ReleaseException.class).actual();
        assertThat(refusal.fault()).as(refusal.getMessage()).isEqualTo(fault);
        return refusal;
    }

    /** Counts processor time, which a busy machine does not stretch, and all allocation, which bounds what is held. */
    static void assertRefusedCheaply(Fault fault, ThrowingCallable call) {
        var threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long time = threads.getCurrentThreadCpuTime();
        long memory = threads.getCurrentThreadAllocatedBytes();
        assertRefused(fault, call);
        assertThat(Duration.ofNanos(threads.getCurrentThreadCpuTime() - time)).isLessThan(Duration.ofSeconds(1));
        assertThat(threads.getCurrentThreadAllocatedBytes() - memory).isLessThan(100_000_000);
    }
}
