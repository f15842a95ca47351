package dev.keelson.notes.daemon;

import dev.keelson.daemon.Contract;
import dev.keelson.daemon.Home;
import dev.keelson.daemon.Route;
import dev.keelson.daemon.Surface;
import dev.keelson.entries.Entries;
import java.net.URI;
import java.util.Map;

/** What the daemon and its client agree on: where they meet, and what can be asked. */
public final class Notes {
    public record Note(long id, String text) {}

    /** The key is the client's own name for this request, so that it can ask again when the answer is lost */
    public record Add(String key, String text) {}

    public record Rejected(String reason) {}

    public record After(long id) {}

    public record Upgrade(String id, String version, String approver) {}

    public record Join(String console, String token, String name) {}

    public record Nothing() {}

    public static final Route.Call<Add, Note> ADD =
            Route.call("notes/add", Add.class, Note.class).failing(Rejected.class);
    public static final Route.Stream<After, Note> LIST = Route.stream("notes/list", After.class, Note.class);
    public static final Route.Stream<After, Note> WATCH = Route.stream("notes/watch", After.class, Note.class);
    public static final Route.Call<Upgrade, String> UPGRADE =
            Route.call("notes/upgrade", Upgrade.class, String.class).failing(Rejected.class);
    public static final Route.Call<Join, String> JOIN =
            Route.call("fleet/join", Join.class, String.class).failing(Rejected.class);
    public static final Route.Call<Nothing, String> LEAVE = Route.call("fleet/leave", Nothing.class, String.class);
    public static final Route.Call<Nothing, String> FLEET = Route.call("fleet/describe", Nothing.class, String.class);
    public static final Surface SURFACE = Surface.of(new Contract(1, 0), ADD, LIST, WATCH, UPGRADE, JOIN, LEAVE, FLEET);

    private Notes() {}

    public static Home home(Map<String, String> environment) {
        return Home.persistent("notes", environment);
    }

    /** The name and the address are those of keelson.toml. */
    public static Entries entries() {
        return Entries.of("notes", URI.create("http://127.0.0.1:8080"), Notes.class);
    }

    /** The launcher reads it from the release. It is in no jar, so a new version need not be a new build. */
    public static String version(Map<String, String> environment) {
        return environment.getOrDefault("NOTES_VERSION", "0.0.0");
    }
}
