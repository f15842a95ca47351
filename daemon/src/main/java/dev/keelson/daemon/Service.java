package dev.keelson.daemon;

import dev.keelson.daemon.wire.ControlCore;
import dev.keelson.daemon.wire.Hello;
import dev.keelson.os.ProcessId;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;

/**
 * What every connection of one daemon shares.
 *
 * @param bindings the application's routes and the control core, by tag
 * @param handlers a permit for each of the application's handlers that may be running
 * @param stop completed by the first reason to shut down
 */
record Service(
        Map<String, Binding> bindings, Admission admission, Semaphore handlers, CompletableFuture<DaemonExit> stop) {
    static final int HANDLER_LIMIT = 16_384;

    static Service of(DaemonSpec spec, ProcessId self, CompletableFuture<DaemonExit> stop) {
        Admission admission = new Admission(spec.save, spec.timing.grace());
        Hello hello = Hello.of(
                spec.home.toString(), spec.surface.contract(), Instant.now().toEpochMilli(), spec.build);
        ControlCore.About about = new ControlCore.About(spec.version, self.pid(), self.start());
        Map<String, Binding> bindings = new HashMap<>(spec.checkedBindings());
        List.of(
                        Binding.call(ControlCore.HELLO, _ -> hello),
                        Binding.call(ControlCore.ABOUT, _ -> about),
                        Binding.call(ControlCore.DRAIN, _ -> {
                            if (spec.save.isEmpty()) {
                                throw new UnsupportedOperationException(spec.home.app() + " is not drainable");
                            }
                            admission.settleAndSave();
                            return null;
                        }))
                .forEach(control -> bindings.put(control.route().tag(), control));
        return new Service(Map.copyOf(bindings), admission, new Semaphore(HANDLER_LIMIT), stop);
    }
}
