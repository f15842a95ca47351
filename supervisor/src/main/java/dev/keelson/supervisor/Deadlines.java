package dev.keelson.supervisor;

import java.time.Duration;

/**
 * How long a supervisor waits, by a monotonic clock.
 *
 * @param silence for the answer to a probe
 * @param boot for a daemon that is starting to listen
 * @param drain for a daemon to exit once it is asked to drain
 * @param terminate between TERM and KILL
 * @param kill for a daemon to exit after KILL
 * @param handover for an installer to finish
 * @param ping between pings; a link is given up once three in a row bring nothing back
 */
public record Deadlines(
        Duration silence,
        Duration boot,
        Duration drain,
        Duration terminate,
        Duration kill,
        Duration handover,
        Duration ping) {
    public static final Deadlines DEFAULT = new Deadlines(
            Duration.ofSeconds(8),
            Duration.ofSeconds(30),
            Duration.ofSeconds(30),
            Duration.ofSeconds(120),
            Duration.ofSeconds(5),
            Duration.ofMinutes(10),
            Duration.ofSeconds(5));

    public Deadlines withSilence(Duration silence) {
        return new Deadlines(silence, boot, drain, terminate, kill, handover, ping);
    }

    public Deadlines withBoot(Duration boot) {
        return new Deadlines(silence, boot, drain, terminate, kill, handover, ping);
    }

    public Deadlines withDrain(Duration drain) {
        return new Deadlines(silence, boot, drain, terminate, kill, handover, ping);
    }

    public Deadlines withStop(Duration terminate, Duration kill) {
        return new Deadlines(silence, boot, drain, terminate, kill, handover, ping);
    }

    public Deadlines withHandover(Duration handover) {
        return new Deadlines(silence, boot, drain, terminate, kill, handover, ping);
    }

    public Deadlines withPing(Duration ping) {
        return new Deadlines(silence, boot, drain, terminate, kill, handover, ping);
    }
}
