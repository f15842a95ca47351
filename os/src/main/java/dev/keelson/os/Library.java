package dev.keelson.os;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.nio.charset.StandardCharsets.UTF_16LE;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.StructLayout;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * A library of the operating system. Every argument is an integer or an address, which all of our platforms pass alike
 * whatever its width; so no function may be variadic.
 */
@SuppressWarnings("restricted")
final class Library {
    private static final String ERROR = Family.WINDOWS.isHost() ? "GetLastError" : "errno";
    private static final StructLayout STATE = Linker.Option.captureStateLayout();

    private final SymbolLookup symbols;
    private final Map<String, MethodHandle> functions = new ConcurrentHashMap<>();

    /** What a function returned, and the system's error number, which means something only if it failed. */
    record Return(String function, long value, int error) {
        /** For a function that returns 32 bits. */
        int code() {
            return (int) value;
        }

        IOException failure() {
            return new IOException(function + " gave " + code() + ", with error " + error);
        }
    }

    private Library(SymbolLookup symbols) {
        this.symbols = symbols;
    }

    static Library c() {
        return new Library(Linker.nativeLinker().defaultLookup());
    }

    static Library windows(String name) {
        return new Library(SymbolLookup.libraryLookup(name, Arena.global()));
    }

    /** The address of a text in the form that Windows takes. */
    static long wide(Arena arena, String text) {
        return arena.allocateFrom(text, UTF_16LE).address();
    }

    Return call(String function, long... arguments) {
        MethodHandle handle = functions.computeIfAbsent(function, _ -> link(function, arguments.length));
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment state = arena.allocate(STATE);
            List<Object> all = new ArrayList<>(List.of(state));
            for (long argument : arguments) {
                all.add(argument);
            }
            long value = (long) handle.invokeWithArguments(all);
            int error = state.get(JAVA_INT, STATE.byteOffset(MemoryLayout.PathElement.groupElement(ERROR)));
            return new Return(function, value, error);
        } catch (Throwable e) {
            throw new AssertionError("a native function throws nothing", e);
        }
    }

    private MethodHandle link(String function, int arity) {
        MemoryLayout[] parameters = Collections.nCopies(arity, JAVA_LONG).toArray(MemoryLayout[]::new);
        return Linker.nativeLinker()
                .downcallHandle(
                        symbols.find(function).orElseThrow(() -> new UnsatisfiedLinkError(function)),
                        FunctionDescriptor.of(JAVA_LONG, parameters),
                        Linker.Option.captureCallState(ERROR));
    }
}
