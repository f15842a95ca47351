package dev.keelson.cli;

import dev.keelson.os.Disk;
import java.io.IOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;

/** The disk of a process that is killed. */
final class DyingDisk {
    private DyingDisk() {}

    /** Lets so many files be renamed to a {@code watched} place, and from then on fails every call. */
    static Disk atRename(int allowed, Predicate<Path> watched, List<String> renamed) {
        boolean[] dead = {false};
        return (Disk) Proxy.newProxyInstance(
                Disk.class.getClassLoader(), new Class<?>[] {Disk.class}, (disk, method, arguments) -> {
                    if (method.getName().equals("rename") && arguments[1] instanceof Path to && watched.test(to)) {
                        dead[0] |= renamed.size() == allowed;
                        renamed.add(to.getFileName().toString());
                    }
                    if (dead[0]) {
                        throw new IOException("killed");
                    }
                    try {
                        return method.isDefault()
                                ? InvocationHandler.invokeDefault(disk, method, arguments)
                                : method.invoke(Disk.local(), arguments);
                    } catch (InvocationTargetException e) {
                        throw e.getCause();
                    }
                });
    }
}
