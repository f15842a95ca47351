package dev.keelson.console.web;

import dev.keelson.console.fleet.Filter;
import dev.keelson.console.fleet.Machine;
import dev.keelson.console.fleet.Requests;
import dev.keelson.console.fleet.Standing;
import dev.keelson.console.store.Counts;
import dev.keelson.console.store.Refusal;
import dev.keelson.json.Json;
import dev.keelson.json.MalformedException;
import dev.keelson.release.Version;
import io.javalin.http.Context;
import io.javalin.http.HandlerType;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** Reads the parts of a request. A field that is absent is empty. */
public final class Input {
    private Input() {}

    public static Json json(Context context) throws MalformedException {
        return Json.parse(context.bodyAsBytes());
    }

    public static String query(Context context, String name) {
        return storable(context.queryParam(name));
    }

    /** From the form that was sent, or else from the address of the page that draws it. */
    public static String value(Context context, String name) {
        return values(context, name).stream().findFirst().orElse("");
    }

    public static List<String> values(Context context, String name) {
        boolean sent = context.method().equals(HandlerType.POST);
        return (sent ? context.formParams(name) : context.queryParams(name))
                .stream().map(Input::storable).toList();
    }

    public static int page(Context context) {
        return count(context, "page").orElse(1);
    }

    public static int rolloutId(Context context) {
        return number(context.pathParam("id")).orElseThrow(() -> Refusal.unknown("rollout"));
    }

    public static Filter filter(Context context) {
        return new Filter(
                query(context, "search"),
                choice(context, "condition", Machine.Condition.values()),
                query(context, "group"),
                version(context, "version"),
                query(context, "pinned").equals("true"));
    }

    public static Requests.Selection selection(Context context) {
        return new Requests.Selection(
                choice(context, "standing", Standing.values()), count(context, "wave"), count(context, "stage"));
    }

    /** One of these, as the API spells them. */
    public static <E extends Enum<E>> Optional<E> choice(Context context, String name, E[] choices) {
        String typed = query(context, name);
        List<String> words = Arrays.stream(choices).map(Input::word).toList();
        int index = words.indexOf(typed.toLowerCase(Locale.ROOT));
        if (index < 0 && !typed.isEmpty()) {
            throw Refusal.invalid("A " + name + " is one of " + Counts.list(words) + ".");
        }
        return index < 0 ? Optional.empty() : Optional.of(choices[index]);
    }

    public static String word(Enum<?> choice) {
        return choice.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    public static Optional<Version> version(Context context, String name) {
        return Optional.of(value(context, name))
                .filter(typed -> !typed.isEmpty())
                .map(typed -> version(typed, name));
    }

    public static Version version(String typed, String name) {
        return Version.parse(typed.strip()).orElseThrow(() -> Refusal.invalid("\"" + name + "\" is not a version."));
    }

    /** A keyboard for another script types other digits, and a number may be grouped as the pages group it. */
    public static Optional<Integer> number(String typed) {
        return Optional.of(typed.strip().replaceAll("(?<=\\d),(?=\\d{3}(,|$))", ""))
                .filter(text ->
                        !text.isEmpty() && text.length() <= 9 && text.chars().allMatch(Character::isDigit))
                .map(Integer::valueOf);
    }

    private static OptionalInt count(Context context, String name) {
        String typed = query(context, name);
        return typed.isEmpty()
                ? OptionalInt.empty()
                : OptionalInt.of(number(typed).orElseThrow(() -> Refusal.invalid("A " + name + " is a number.")));
    }

    /** PostgreSQL cannot store a NUL character. */
    private static String storable(@Nullable String text) {
        return Objects.requireNonNullElse(text, "").replace("\0", "");
    }
}
