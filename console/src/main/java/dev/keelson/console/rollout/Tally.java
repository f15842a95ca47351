package dev.keelson.console.rollout;

/**
 * What a rollout's next step depends on. A request that has halted it once counts only towards a size.
 *
 * @param waveSize the requests of the latest wave
 * @param open those of them that are yet to end, on machines that are not silent
 * @param failed those of them that ended in anything but success
 * @param soaking those of them that succeeded, and have not been heard from since the wave's check
 * @param upgraded the successes of all waves
 * @param reached the machines of all waves that have taken the request, and have not failed
 * @param silent those of them that are silent or stopped, or long owe a receipt
 * @param ready planned machines that can be asked now
 * @param awaited planned machines that may yet be ready
 */
record Tally(
        int waveSize,
        int open,
        int failed,
        int soaking,
        int upgraded,
        int reached,
        int silent,
        int ready,
        int awaited) {}
