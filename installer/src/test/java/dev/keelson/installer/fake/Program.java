package dev.keelson.installer.fake;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.function.Predicate.not;

import dev.keelson.os.Disk;
import dev.keelson.release.Automation;
import dev.keelson.release.Contents;
import dev.keelson.release.Description;
import dev.keelson.release.Upgrading;
import dev.keelson.release.Version;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A build of "notes". All that it does follows from its bytes, so one that is torn or has lost a file does not run. */
public record Program(String version, Shape shape, Set<Quirk> quirks) {
    /** Beside the executable, and holding its version. */
    static final String LIBRARY = "lib/version";

    /** The one file of a runtime, which holds its own path. */
    static final String JAVA = "jre/java";

    private static final String ELF = "\177ELF\2" + "\0".repeat(13) + ">" + "\0".repeat(45) + "\n";
    private static final String SCRIPT = "#!/bin/sh\n";
    private static final Pattern TEXT =
            Pattern.compile("(?:%s|%s)notes (\\S+) (\\w+) \\[([\\w, ]*)]\n".formatted(ELF, SCRIPT));

    /** Whether it has a service, and how that is run. Either kind of service has the argument "serve". */
    public enum Shape {
        /** A native program with no service. */
        TOOL,
        /** A native program with start, stop and status commands. */
        DAEMON,
        /** A script whose service stays in the foreground, and has a health address. */
        SERVER
    }

    /** How a build differs from a plain and sound one. */
    public enum Quirk {
        /** It needs no file beside it, so it can be adopted. */
        ONE_FILE,
        /** It has no start, stop or status command. */
        NO_COMMANDS,
        /** It has a second command and a man page. */
        SUITE,
        /** It ships a conf folder, whose files each hold its version. */
        HAS_CONF,
        /** That folder is preserved. */
        PRESERVES,
        /** It comes with a Java runtime, which is the same in every version. */
        HAS_RUNTIME,
        /** It tells its version without its name. */
        NAMELESS,
        NEEDS_LOGIN,
        /** It has a {@link Database}, and migrates it. */
        DATA,
        /** Its migration fails half way. */
        BAD_MIGRATION,
        MIGRATION_HANGS,
        /** It has idle, quiesce and resume commands. */
        COURTEOUS,
        WILL_NOT_DRAIN,
        KEEPS_PREVIOUS,
        /** It asks for an updater, autostart and automatic updates. */
        UNATTENDED,
        /** It takes an upgrade only from the major version before its own, or a later one. */
        ONE_MAJOR_AT_A_TIME,
        /** Its status gives the start id of the first service, however often it is restarted. */
        STALE_START_ID,
        /** Its service puts itself in the background, by way of another program. */
        FORKS,
        /** Its service has no health address. */
        NO_PROBE,
        WRONG_VERSION,
        CRASHES,
        NEVER_READY,
        /** Its health address wants a password, which its owner has not asked for. */
        LOCKS_OUT,
        /** Its service answers, and exits within the watch. */
        DIES_SOON,
        STOP_LIES,
        STOP_HANGS,
        IGNORES_TERMINATE
    }

    public static Program of(String version, Shape shape, Quirk... quirks) {
        return new Program(version, shape, Set.of(quirks));
    }

    /** Empty unless the file is a whole program, with all that it needs. */
    static Optional<Program> load(Disk disk, Path file) throws IOException {
        Matcher text = TEXT.matcher(textOf(disk, file));
        if (!text.matches()) {
            return Optional.empty();
        }
        Quirk[] quirks = Stream.of(text.group(3).split(", "))
                .filter(not(String::isEmpty))
                .map(Quirk::valueOf)
                .toArray(Quirk[]::new);
        Program program = of(text.group(1), Shape.valueOf(text.group(2)), quirks);
        boolean whole = program.has(Quirk.ONE_FILE)
                || textOf(disk, file.resolveSibling(LIBRARY)).equals(program.version);
        boolean hasJava = !program.has(Quirk.HAS_RUNTIME)
                || textOf(disk, file.resolveSibling(JAVA)).equals(JAVA);
        return whole && hasJava ? Optional.of(program) : Optional.empty();
    }

    static String textOf(Disk disk, Path file) throws IOException {
        return new String(disk.read(file).orElse(new byte[0]), UTF_8);
    }

    public boolean has(Quirk quirk) {
        return quirks.contains(quirk);
    }

    /** The content of its executable. */
    public String text() {
        return (shape == Shape.SERVER ? SCRIPT : ELF) + "notes " + version + " " + shape + " " + new TreeSet<>(quirks)
                + "\n";
    }

    Description description() {
        boolean daemon = shape == Shape.DAEMON;
        Description.Service service = new Description.Service(
                when(daemon, "start"),
                when(!daemon, "serve"),
                when(daemon, "stop"),
                when(true, "serve"),
                List.of(),
                Optional.empty(),
                when(daemon, "status"),
                Optional.of(URI.create("http://127.0.0.1:8080/health")).filter(_ -> !daemon && !has(Quirk.NO_PROBE)),
                Duration.ofSeconds(3),
                Duration.ofSeconds(1),
                Duration.ofSeconds(has(Quirk.DIES_SOON) ? 2 : 0));
        return new Description(
                "notes",
                Optional.of("notes"),
                List.of(),
                Description.plain("notes").version(),
                shape == Shape.TOOL ? Optional.empty() : Optional.of(service),
                when(has(Quirk.NEEDS_LOGIN), "next").map(next -> new Description.Setup(next, when(true, "login"))),
                new Contents(
                        has(Quirk.SUITE) ? List.of("notesctl") : List.of(),
                        has(Quirk.SUITE) ? List.of(LIBRARY + ".1") : List.of(),
                        Map.of(),
                        has(Quirk.PRESERVES) ? List.of("conf") : List.of(),
                        List.of()),
                upgrading(),
                new Automation(
                        has(Quirk.UNATTENDED),
                        has(Quirk.UNATTENDED),
                        List.of(),
                        has(Quirk.UNATTENDED),
                        Duration.ofHours(6)));
    }

    private Upgrading upgrading() {
        return new Upgrading(
                has(Quirk.ONE_MAJOR_AT_A_TIME) ? Version.parse((version.charAt(0) - '1') + ".0.0") : Optional.empty(),
                when(has(Quirk.DATA), "migrate")
                        .map(migrate -> new Upgrading.Data(
                                List.of("{home}/.notes/db"), Optional.of(migrate), Duration.ofSeconds(5))),
                when(has(Quirk.COURTEOUS), "idle")
                        .map(idle -> new Upgrading.Courtesy(
                                Optional.of(idle), Duration.ofMinutes(1), when(true, "drain"), when(true, "undrain"))),
                has(Quirk.KEEPS_PREVIOUS));
    }

    private static Optional<List<String>> when(boolean condition, String word) {
        return condition ? Optional.of(List.of(word)) : Optional.empty();
    }
}
