package dev.keelson.console.web;

import dev.keelson.console.access.Grant;
import dev.keelson.console.store.Database;
import java.util.function.Supplier;

/** Remembers the forms that have been carried out, so that a double click or a reload does nothing twice. */
public record Submissions(Database database) {
    /**
     * Does the work, unless a form with this id has been done already, and gives the address to go to either way. The
     * work is part of the same transaction, so a refusal leaves the form to be sent again.
     */
    public String once(String id, Supplier<String> work) {
        return database.write(handle -> handle.select("select location from submission where id = ?", id)
                .mapTo(String.class)
                .findOne()
                .orElseGet(() -> {
                    String location = work.get();
                    handle.execute(
                            "delete from submission where made_at < ?",
                            database.now() - Grant.Kind.SESSION.life().toMillis());
                    handle.execute("insert into submission values (?, ?, ?)", id, database.now(), location);
                    return location;
                }));
    }
}
