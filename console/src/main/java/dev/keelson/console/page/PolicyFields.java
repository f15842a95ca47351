package dev.keelson.console.page;

import static java.util.stream.Collectors.toMap;

import dev.keelson.console.page.Field.Kind;
import dev.keelson.console.rollout.Policy;
import dev.keelson.console.store.Refusal;
import dev.keelson.console.web.Input;
import io.javalin.http.Context;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** A rollout's settings, as a form asks for them. */
final class PolicyFields {
    private static final List<Field> FIELDS = List.of(
            Field.of(Kind.NUMBER, "firstWave", "Machines in the first wave").hinting("They are chosen at random."),
            Field.of(Kind.NUMBER, "largestWave", "Machines in the largest wave")
                    .hinting("All of them download at once."),
            Field.of(Kind.NUMBER, "soakSeconds", "Seconds between waves")
                    .hinting("After that, the upgraded machines must call in again."),
            Field.of(Kind.NUMBER, "failurePercent", "Percent that may fail")
                    .hinting("It halts when more of one wave fails or rolls back."),
            Field.of(Kind.NUMBER, "silencePercent", "Percent that may fall silent")
                    .hinting("It halts when more of the machines that were asked fall silent, stop or go back."));

    private PolicyFields() {}

    static List<Field> holding(Policy policy) {
        return FIELDS.stream()
                .map(field -> field.holding(String.valueOf(policy.settings().get(field.name()))))
                .toList();
    }

    static Policy read(Context context) {
        Map<String, Integer> typed = FIELDS.stream()
                .collect(toMap(
                        Field::name,
                        field -> Input.number(Input.value(context, field.name()))
                                .orElseThrow(() ->
                                        Refusal.invalid(field.name(), "“" + field.label() + "” is a whole number."))));
        return Policy.of(name -> Objects.requireNonNull(typed.get(name)));
    }
}
