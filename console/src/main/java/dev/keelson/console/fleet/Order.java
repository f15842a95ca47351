package dev.keelson.console.fleet;

/** All that a machine is told of a request. */
public record Order(String id, String machine, String version, String approver) {
    /** A machine refuses an approver's name that holds a joiner or the like. */
    public Order {
        approver = approver.replaceAll("\\p{C}", "");
    }
}
