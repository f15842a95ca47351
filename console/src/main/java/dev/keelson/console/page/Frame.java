package dev.keelson.console.page;

import dev.keelson.console.access.Role;
import dev.keelson.console.access.Token;
import dev.keelson.console.store.Refusal;
import java.time.Instant;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * The values that the layout around every page needs, and its forms.
 *
 * @param session empty when nobody is signed in
 * @param once tells this drawing of a form from any other, so that sending it twice does it once
 * @param problem why the page's form was refused
 * @param typed what that form held
 */
public record Frame(
        String product,
        Optional<Token> session,
        String csrf,
        String once,
        Instant now,
        Optional<Refusal> problem,
        UnaryOperator<String> typed) {
    public String operator() {
        return session.map(Token::holder).orElse("");
    }

    public boolean mayOperate() {
        return has(Role.OPERATOR);
    }

    public boolean isAdmin() {
        return has(Role.ADMIN);
    }

    /** The sentence that says what is wrong with this field, or with no field if the name is empty. */
    public String problemWith(String field) {
        return problem.filter(refusal -> refusal.field().equals(field))
                .map(Refusal::sentence)
                .orElse("");
    }

    /** What a field holds: what was typed into it if its form was refused. A password is never sent back. */
    public String valueOf(Field field) {
        return problem.isPresent() && field.kind().isKept() ? typed.apply(field.name()) : field.value();
    }

    private boolean has(Role role) {
        return session.filter(token -> token.grant().role().includes(role)).isPresent();
    }
}
