package dev.keelson.daemon;

import dev.keelson.daemon.wire.ControlCore;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** All the routes that a daemon advertises, and their version. */
public record Surface(Contract contract, List<Route<?, ?>> routes) {
    public Surface {
        routes = List.copyOf(routes);
        Set<String> tags = new HashSet<>();
        for (Route<?, ?> route : routes) {
            if (route.tag().startsWith(ControlCore.RESERVED)) {
                throw new IllegalArgumentException("tags under " + ControlCore.RESERVED + " are reserved");
            }
            if (!tags.add(route.tag())) {
                throw new IllegalArgumentException("two routes have the tag " + route.tag());
            }
        }
    }

    public static Surface of(Contract contract, Route<?, ?>... routes) {
        return new Surface(contract, List.of(routes));
    }
}
