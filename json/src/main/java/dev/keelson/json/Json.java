package dev.keelson.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A JSON object that keeps its fields in order. A getter names the field that is missing or has the wrong type, fields
 * that nobody asks for are ignored, and a null field is the same as an absent one.
 */
public final class Json {
    /** Turns an object into the record that it stands for. */
    @FunctionalInterface
    public interface Reader<T> {
        T read(Json json) throws MalformedException;
    }

    final Map<String, Object> fields = new LinkedHashMap<>();

    /** An empty object. */
    public Json() {}

    /** Starts a stored record, whose first field is its format. */
    public static Json format(int format) {
        return new Json().put("format", format);
    }

    /** Reads bytes that hold exactly one object. */
    public static Json parse(byte[] bytes) throws MalformedException {
        return Syntax.parse(bytes);
    }

    /** Returns this record, unless its format is missing or later than {@code known}. */
    public Json requireFormat(int known) throws MalformedException {
        long format = number("format");
        if (format > known) {
            throw new NewerFormatException(format, known);
        }
        if (format < 1) {
            throw new MalformedException("there is no format " + format);
        }
        return this;
    }

    public Json put(String name, @Nullable String value) {
        return set(name, value);
    }

    /** Writes {@code ROLLED_BACK} as {@code "rolled-back"}. */
    public Json put(String name, @Nullable Enum<?> value) {
        return set(name, value == null ? null : spelling(value));
    }

    public Json put(String name, long value) {
        return set(name, value);
    }

    public Json put(String name, @Nullable Boolean value) {
        return set(name, value);
    }

    public Json put(String name, @Nullable Json value) {
        return set(name, value);
    }

    /** Writes an array of strings, longs or objects. */
    public Json put(String name, @Nullable Collection<?> values) {
        return set(name, values == null ? null : List.copyOf(values));
    }

    private Json set(String name, @Nullable Object value) {
        if (value == null) {
            fields.remove(name);
        } else {
            fields.put(name, value);
        }
        return this;
    }

    public boolean has(String name) {
        return fields.containsKey(name);
    }

    public Set<String> names() {
        return fields.keySet();
    }

    public String text(String name) throws MalformedException {
        return as(String.class, name, fields.get(name));
    }

    public @Nullable String textOrNull(String name) throws MalformedException {
        return has(name) ? text(name) : null;
    }

    public long number(String name) throws MalformedException {
        return as(Long.class, name, fields.get(name));
    }

    /** An absent flag is false. */
    public boolean flag(String name) throws MalformedException {
        return has(name) && as(Boolean.class, name, fields.get(name));
    }

    public <E extends Enum<E>> E choice(String name, E[] choices) throws MalformedException {
        String text = text(name);
        for (E choice : choices) {
            if (spelling(choice).equals(text)) {
                return choice;
            }
        }
        throw new MalformedException("\"" + name + "\" has an unknown value");
    }

    public Json object(String name) throws MalformedException {
        return as(Json.class, name, fields.get(name));
    }

    public <T> Optional<T> optional(String name, Reader<T> reader) throws MalformedException {
        return has(name) ? Optional.of(reader.read(object(name))) : Optional.empty();
    }

    public List<String> texts(String name) throws MalformedException {
        return array(String.class, name);
    }

    public List<Long> numbers(String name) throws MalformedException {
        return array(Long.class, name);
    }

    public <T> List<T> objects(String name, Reader<T> reader) throws MalformedException {
        List<T> records = new ArrayList<>();
        for (Json item : array(Json.class, name)) {
            records.add(reader.read(item));
        }
        return List.copyOf(records);
    }

    /** The object in UTF-8, on one line, with no line ending. */
    public byte[] bytes() {
        return Syntax.write(this);
    }

    @Override
    public String toString() {
        return new String(bytes(), UTF_8);
    }

    private <T> List<T> array(Class<T> type, String name) throws MalformedException {
        List<T> items = new ArrayList<>();
        for (Object item : as(List.class, name, fields.get(name))) {
            items.add(as(type, name, item));
        }
        return List.copyOf(items);
    }

    private static <T> T as(Class<T> type, String name, @Nullable Object value) throws MalformedException {
        if (value == null || !type.isInstance(value)) {
            throw new MalformedException("\"" + name + (value == null ? "\" is missing" : "\" has the wrong type"));
        }
        return type.cast(value);
    }

    private static String spelling(Enum<?> value) {
        return value.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
