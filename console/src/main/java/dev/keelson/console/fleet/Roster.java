package dev.keelson.console.fleet;

import dev.keelson.console.access.Audit;
import dev.keelson.console.access.Grant;
import dev.keelson.console.access.Secrets;
import dev.keelson.console.store.Database;
import dev.keelson.console.store.Names;
import dev.keelson.console.store.Refusal;
import java.util.List;

/** Who is in the fleet, and in which group. A group exists while a machine, a token or a subscription names it. */
public record Roster(Database database, Machines machines, Audit audit) {
    /** The group of a machine whose enrolment token names none. */
    public static final String USUAL_GROUP = "default";

    /** The machine's id, and the secret by which it is known from now on. */
    public record Enrolled(String id, String token) {}

    public Enrolled enrol(String typedName, Status status, Grant token) {
        String name = Names.ofMachine(typedName);
        Enrolled enrolled = new Enrolled(Secrets.newId(), "kmachine_" + Secrets.newDigits());
        database.change(handle -> status.bindTo(handle.createUpdate("""
                        insert into machine (id, token_hash, name, name_key, group_name, enrolled_with, enrolled_at, seen_at,
                            version, version_key, platform, running, pinned, channel)
                        values (:id, :hash, :name, :key, :group, :token, :now, :now,
                            :version, :version_key, :platform, :running, :pinned, :channel)"""))
                .bind("id", enrolled.id)
                .bind("hash", Secrets.hash(enrolled.token))
                .bind("name", name)
                .bind("key", Names.key(name))
                .bind("group", token.group())
                .bind("token", token.name())
                .bind("now", database.now())
                .execute());
        return enrolled;
    }

    /** Revokes the machine's token, and cancels its unfinished requests. Its history stays. */
    public void remove(String id, String by) {
        database.change(handle -> {
            Machine machine = machines.get(id);
            if (machine.isEnrolled()) {
                leave(id);
                handle.execute("update machine set removed_by = ? where id = ?", by, id);
                audit.record(by, "Removed the machine " + machine.name() + ".", machine.page());
            }
        });
    }

    /** As {@link #remove}, when the machine itself asks. */
    public void leave(String id) {
        database.change(handle -> {
            handle.execute("""
                    update machine set revoked_hash = token_hash, token_hash = null, removed_at = ?
                    where id = ? and token_hash is not null""", database.now(), id);
            handle.execute(
                    RequestTransition.CANCEL.sql("changed_at = ?, line = ?", "machine = ?"),
                    database.now(),
                    "The machine left the fleet.",
                    id);
        });
    }

    /** A rollout that has begun keeps the machine where it had planned it. */
    public void move(String id, String typedGroup, String by) {
        database.change(handle -> {
            Machine machine = machines.get(id);
            if (!machine.isEnrolled()) {
                throw Refusal.conflict("It has left the fleet.");
            }
            String group = groupName(typedGroup);
            if (!group.equals(machine.group())) {
                handle.execute("update machine set group_name = ? where id = ?", group, id);
                audit.record(
                        by,
                        "Moved " + machine.name() + " from the group " + machine.group() + " to " + group + ".",
                        machine.page());
            }
        });
    }

    public List<String> groups() {
        return database.read(handle -> handle.select("""
                        select distinct group_name from machine where token_hash is not null
                        union select group_name from token where kind = 'ENROLMENT'
                        union select group_name from subscription""").mapTo(String.class).list()).stream()
                .sorted()
                .toList();
    }

    /** The name of a group that may be new. One that differs from an existing group's only in case is that group's. */
    public String groupName(String typed) {
        String name = Names.checked("group", typed.isBlank() ? USUAL_GROUP : typed);
        return Names.among(groups(), name).orElse(name);
    }

    public String existingGroup(String typed) {
        return Names.among(groups(), typed)
                .orElseThrow(() -> Refusal.invalid("There is no group called \"" + typed + "\"."));
    }
}
