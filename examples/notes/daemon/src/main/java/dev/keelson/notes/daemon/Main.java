package dev.keelson.notes.daemon;

import dev.keelson.daemon.Build;
import dev.keelson.daemon.DaemonProcess;
import dev.keelson.daemon.DaemonSpec;
import dev.keelson.daemon.Failure;
import dev.keelson.daemon.Handler.Sink;
import dev.keelson.daemon.Home;
import dev.keelson.notes.daemon.Notes.Add;
import dev.keelson.notes.daemon.Notes.Note;
import dev.keelson.notes.daemon.Notes.Rejected;
import dev.keelson.os.Disk;
import java.util.List;
import java.util.Map;

/** {@code notes serve}. */
final class Main {
    private Main() {}

    public static void main(String[] arguments) {
        DaemonProcess.main(_ -> spec(System.getenv()));
    }

    private static DaemonSpec spec(Map<String, String> environment) {
        Home home = Notes.home(environment);
        Store store = new Store(Disk.local(), home.directory().resolve("store"));
        Remote remote = new Remote(home.directory());
        Enrolment enrolment = new Enrolment(home.directory(), Notes.version(environment));
        return DaemonSpec.serving(home, Notes.SURFACE)
                .anchoredTo(home.directory())
                .version(Notes.version(environment))
                .build(Build.baked("NOTES", environment))
                .onClaim(store::load)
                .onReady(() -> {
                    remote.open();
                    enrolment.open();
                })
                .drainable(() -> {}) // Each note was saved as it was added.
                .handle(Notes.ADD, add -> store.add(checked(add)))
                .handle(Notes.UPGRADE, remote::request)
                .handle(Notes.JOIN, enrolment::join)
                .handle(Notes.LEAVE, _ -> enrolment.leave())
                .handle(Notes.FLEET, _ -> enrolment.describe())
                .handle(Notes.LIST, (after, sink) -> send(store.after(after.id()), sink))
                .handle(Notes.WATCH, (after, sink) -> follow(store, after.id(), sink));
    }

    private static Add checked(Add add) {
        if (add.text().isBlank() || !add.text().matches("\\P{Cc}{1,4096}")) {
            throw new Failure(new Rejected("a note is one line of text, of at most 4096 characters"));
        }
        return add;
    }

    private static void follow(Store store, long seen, Sink<Note> sink) throws InterruptedException {
        while (true) {
            List<Note> fresh = store.awaitAfter(seen);
            send(fresh, sink);
            seen = fresh.getLast().id();
        }
    }

    private static void send(List<Note> notes, Sink<Note> sink) throws InterruptedException {
        for (Note note : notes) {
            sink.send(note);
        }
    }
}
