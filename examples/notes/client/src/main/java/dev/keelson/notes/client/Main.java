package dev.keelson.notes.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keelson.daemon.Failure;
import dev.keelson.notes.daemon.Notes;
import dev.keelson.notes.daemon.Notes.Join;
import dev.keelson.notes.daemon.Notes.Rejected;
import java.io.BufferedReader;
import java.io.Console;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads the command line, and turns whatever goes wrong into one line. The launcher sends {@code serve} elsewhere. */
final class Main {
    private static final String USAGE = """
            usage: notes COMMAND
              add TEXT          Store a note.
              list              Print the notes.
              watch             Print the notes, and then each new one.
              login             Say who you are.
              setup --next      Print the step of setup that is still owed, if any.
              start, stop       Start or stop the daemon. It also starts when it is needed.
              status [--json]   Ask the daemon whether it runs.
              serve             Be the daemon, in the foreground.
              self upgrade      Get the current version.
              self check        Say whether there is a newer version.
              remote ID VERSION Ask the daemon to upgrade itself, as a server would.
              fleet join URL NAME
                                Let a console upgrade it, and call this machine NAME. Asks for a token.
              fleet [leave]     Say which console can upgrade it, or end that.
              --version         Print the version.""";

    private Main() {}

    public static void main(String[] arguments) {
        try {
            if (!run(List.of(arguments), System.getenv())) {
                System.err.println(USAGE);
                System.exit(2);
            }
        } catch (Failure e) {
            fail(e.error() instanceof Rejected(String reason) ? reason : e.toString());
        } catch (IOException | IllegalArgumentException e) {
            fail(String.valueOf(e.getMessage()));
        }
    }

    /** False when the words are no command. */
    private static boolean run(List<String> words, Map<String, String> environment) throws IOException {
        Commands notes = new Commands(
                environment, Path.of(System.getProperty("notes.command")), new FileOutputStream(FileDescriptor.out));
        if (words.size() > 1 && words.getFirst().equals("add")) {
            notes.add(String.join(" ", words.subList(1, words.size())));
            return true;
        }
        if (words.size() > 1 && words.subList(0, 2).equals(List.of("self", "upgrade"))) {
            System.exit(Notes.entries().selfUpgrade(words.subList(2, words.size())));
        }
        if (words.size() == 3 && words.getFirst().equals("remote")) {
            notes.requestUpgrade(words.get(1), words.get(2));
            return true;
        }
        if (words.size() == 4 && words.subList(0, 2).equals(List.of("fleet", "join"))) {
            notes.joinFleet(new Join(words.get(2), ask("Enrolment token: "), words.get(3)));
            return true;
        }
        switch (String.join(" ", words)) {
            case "fleet" -> notes.describeFleet();
            case "fleet leave" -> notes.leaveFleet();
            case "self check" -> notes.checkForUpgrade();
            case "list" -> notes.list();
            case "watch" -> notes.watch();
            case "login" -> notes.logIn(ask("Your name: "));
            case "setup --next" -> notes.nextStep();
            case "start" -> notes.start();
            case "stop" -> notes.stop();
            case "status" -> notes.status();
            case "status --json" -> notes.statusAsJson();
            case "--version" -> System.out.println("notes " + Notes.version(environment));
            case "--help" -> System.out.println(USAGE);
            default -> {
                return false;
            }
        }
        return true;
    }

    private static String ask(String prompt) throws IOException {
        if (Optional.ofNullable(System.console()).filter(Console::isTerminal).isPresent()) {
            System.err.print(prompt);
        }
        String answer = new BufferedReader(new InputStreamReader(System.in, UTF_8)).readLine();
        return answer == null ? "" : answer.strip();
    }

    private static void fail(String reason) {
        System.err.println("notes: " + reason);
        System.exit(1);
    }
}
