package dev.keelson.console.page;

import java.util.List;
import java.util.stream.Stream;

/**
 * A page that asks something. All are drawn by one template, which keeps what was typed and marks the field at fault.
 *
 * @param button empty when there is nothing left to ask
 * @param look the button's class in the style sheet
 * @param back where to go instead, or empty
 */
public record Form(String title, List<String> paragraphs, List<Field> fields, String button, String look, String back) {
    static Form titled(String title, String... paragraphs) {
        return new Form(title, List.of(paragraphs), List.of(), "", "", "");
    }

    Form saying(String paragraph) {
        return new Form(
                title, Stream.concat(paragraphs.stream(), Stream.of(paragraph)).toList(), fields, button, look, back);
    }

    Form with(Field... more) {
        return with(List.of(more));
    }

    Form with(List<Field> more) {
        return new Form(
                title, paragraphs, Stream.concat(fields.stream(), more.stream()).toList(), button, look, back);
    }

    Form toDo(String label) {
        return new Form(title, paragraphs, fields, label, "primary", back);
    }

    /** For what cannot be taken back. */
    Form toRisk(String label) {
        return new Form(title, paragraphs, fields, label, "danger", back);
    }

    Form orBackTo(String address) {
        return new Form(title, paragraphs, fields, button, look, address);
    }
}
