package dev.keelson.daemon;

import java.util.ArrayList;
import java.util.List;

/**
 * One thing that a daemon can be asked, shared by the daemon and its clients. Payloads are plain records, or whatever
 * else has a JSON form; {@code Void} stands for none. A component that may be missing is an {@code Optional}.
 */
public sealed interface Route<I, O> {
    String tag();

    Class<I> input();

    Class<O> output();

    /** The records that a {@link Failure} of this route may carry. The wire knows each by its simple name. */
    List<Class<? extends Record>> errors();

    static <I, O> Call<I, O> call(String tag, Class<I> input, Class<O> output) {
        return new Call<>(tag, input, output, List.of());
    }

    static <I, O> Stream<I, O> stream(String tag, Class<I> input, Class<O> output) {
        return new Stream<>(tag, input, output, List.of());
    }

    /** A route with one answer. */
    record Call<I, O>(String tag, Class<I> input, Class<O> output, List<Class<? extends Record>> errors)
            implements Route<I, O> {
        public Call<I, O> failing(Class<? extends Record> error) {
            return new Call<>(tag, input, output, with(errors, error));
        }
    }

    /** A route with any number of answers, sent no faster than the client takes them. */
    record Stream<I, O>(String tag, Class<I> input, Class<O> output, List<Class<? extends Record>> errors)
            implements Route<I, O> {
        public Stream<I, O> failing(Class<? extends Record> error) {
            return new Stream<>(tag, input, output, with(errors, error));
        }
    }

    private static List<Class<? extends Record>> with(
            List<Class<? extends Record>> errors, Class<? extends Record> error) {
        if (errors.stream().anyMatch(known -> known.getSimpleName().equals(error.getSimpleName()))) {
            throw new IllegalArgumentException("two errors of one route are named " + error.getSimpleName());
        }
        List<Class<? extends Record>> all = new ArrayList<>(errors);
        all.add(error);
        return List.copyOf(all);
    }
}
