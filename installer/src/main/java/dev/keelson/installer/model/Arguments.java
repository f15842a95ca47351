package dev.keelson.installer.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keelson.contract.EntryNames;
import dev.keelson.contract.Variables;
import dev.keelson.installer.model.Request.Entry;
import dev.keelson.installer.model.Request.Flag;
import dev.keelson.installer.model.Request.Verb;
import dev.keelson.installer.platform.Environment;
import dev.keelson.net.ConsoleLink;
import dev.keelson.release.Channel;
import dev.keelson.release.Version;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.DefaultParser;
import org.apache.commons.cli.MissingArgumentException;
import org.apache.commons.cli.Options;
import org.apache.commons.cli.ParseException;
import org.apache.commons.cli.UnrecognizedOptionException;

/** Reads a request from the command line and the environment. */
public final class Arguments {
    private static final int LIMIT = 256;
    private static final int NAME_LIMIT = 100;
    private static final List<String> VALUED = List.of("version", "channel", "window", "name");

    private Arguments() {}

    /** Parses the person's words. The operation id is {@code generatedId} unless the environment names one. */
    public static Request parse(List<String> words, Environment environment, String generatedId) throws Failure {
        CommandLine line = commandLine(words);
        Set<Flag> flags = EnumSet.noneOf(Flag.class);
        for (Flag flag : Flag.values()) {
            if (line.hasOption(spelling(flag))) {
                flags.add(flag);
            }
        }
        if (environment.isOn(environment.nameOf(Variables.NO_MODIFY_PATH))) {
            flags.add(Flag.NO_MODIFY_PATH);
        }
        Optional<String> directory = environment.own(Variables.INSTALL_DIR).filter(environment::isUnexpanded);
        if (directory.isPresent()) {
            throw Reason.NOT_A_PATH.failure(environment.nameOf(Variables.INSTALL_DIR), directory.get());
        }
        Verb verb = verb(line.getArgList());
        if (flags.contains(Flag.DETACH) && (verb != Verb.INSTALL || !line.hasOption("version"))) {
            throw Reason.NEEDS.failure("--detach", "upgrade --version");
        }
        if (verb == Verb.RECOVER && environment.own(Variables.OPERATION_ID).isEmpty()) {
            throw Reason.NEEDS.failure("recover", environment.nameOf(Variables.OPERATION_ID));
        }
        for (String option : VALUED) {
            if (line.hasOption(option) && !takes(verb, option)) {
                throw Reason.TAKES_NO.failure(String.join(" ", verb.words()), "--" + option);
            }
        }
        Optional<String> operand =
                line.getArgList().stream().skip(verb.words().size()).findFirst();
        return new Request(
                verb,
                version(line, operand.filter(_ -> verb == Verb.PIN)),
                channel(line),
                flags,
                bounded(environment, Variables.OPERATION_ID).orElse(generatedId),
                verb == Verb.AUTO_RUN
                        ? Entry.SCHEDULE
                        : entry(
                                environment,
                                flags.contains(Flag.DETACH) || verb == Verb.RECOVER
                                        ? EntryNames.REMOTE
                                        : EntryNames.SCRIPT),
                bounded(environment, Variables.APPROVED_BY).orElse(environment.user()),
                new Request.Operands(
                        window(line),
                        verb == Verb.JOIN ? Optional.of(console(operand)) : Optional.empty(),
                        name(line)));
    }

    /** What words that cannot be parsed were meant to do. */
    public static Outcome.Aim aimOf(List<String> words) {
        return Stream.of(Verb.values())
                .filter(verb -> Collections.indexOfSubList(words, verb.words()) >= 0)
                .map(Verb::aim)
                .filter(aim -> aim != Outcome.Aim.HAVE)
                .findFirst()
                .orElse(Outcome.Aim.UNKNOWN);
    }

    private static CommandLine commandLine(List<String> words) throws Failure {
        Options options = new Options();
        for (String option : VALUED) {
            options.addOption(null, option, true, "");
        }
        for (Flag flag : Flag.values()) {
            String letter =
                    flag == Flag.YES || flag == Flag.HELP ? spelling(flag).substring(0, 1) : null;
            options.addOption(letter, spelling(flag), false, "");
        }
        try {
            return new DefaultParser(false).parse(options, words.toArray(new String[0]));
        } catch (MissingArgumentException e) {
            throw Reason.MISSING_VALUE.failure("--" + e.getOption().getLongOpt());
        } catch (UnrecognizedOptionException e) {
            throw Reason.UNKNOWN_WORD.failure(e.getOption());
        } catch (ParseException e) {
            throw Reason.UNKNOWN_WORD.failure(String.join(" ", words));
        }
    }

    private static Verb verb(List<String> words) throws Failure {
        Verb verb = words.isEmpty() || words.getFirst().equals("upgrade") ? Verb.INSTALL : named(words);
        int most = verb.words().size() + (verb == Verb.PIN || verb == Verb.JOIN ? 1 : 0);
        if (words.size() > most) {
            throw Reason.UNKNOWN_WORD.failure(words.get(most));
        }
        return verb;
    }

    private static Verb named(List<String> words) throws Failure {
        List<String> seconds = new ArrayList<>();
        for (Verb verb : Verb.values()) {
            if (Collections.indexOfSubList(words, verb.words()) == 0) {
                return verb;
            }
            if (verb.words().getFirst().equals(words.getFirst())) {
                seconds.add(verb.words().getLast());
            }
        }
        throw seconds.isEmpty()
                ? Reason.UNKNOWN_WORD.failure(words.getFirst())
                : Reason.NEEDS.failure(words.getFirst(), String.join(" or ", seconds));
    }

    private static boolean takes(Verb verb, String option) {
        return switch (verb) {
            case INSTALL, REPAIR, STATUS, CHECK, RECOVER, UNINSTALL ->
                option.equals("version") || option.equals("channel");
            case ROLLBACK -> option.equals("channel");
            case PIN -> option.equals("version");
            case AUTO_ON -> option.equals("window");
            case JOIN -> option.equals("name");
            default -> false;
        };
    }

    private static Optional<Window> window(CommandLine line) throws Failure {
        Optional<String> text = once(line, "window");
        return text.isEmpty()
                ? Optional.empty()
                : Optional.of(Window.parse(text.get()).orElseThrow(() -> Reason.NOT_A_WINDOW.failure(text.get())));
    }

    /** The text is not shown, since a person may have typed their token in its place. */
    private static URI console(Optional<String> typed) throws Failure {
        try {
            return Optional.of(new URI(typed.orElse("").strip()))
                    .filter(ConsoleLink::isConsole)
                    .orElseThrow(Reason.NOT_A_CONSOLE::failure);
        } catch (URISyntaxException e) {
            throw Reason.NOT_A_CONSOLE.failure();
        }
    }

    private static Optional<String> name(CommandLine line) throws Failure {
        Optional<String> name = once(line, "name").map(String::strip);
        if (name.isPresent() && !isName(name.get())) {
            throw Reason.NEEDS.failure("--name", "one line of at most " + NAME_LIMIT + " characters");
        }
        return name;
    }

    /** Scripts and emoji need format characters, and code points that are newer than this Java, so those pass. */
    private static boolean isName(String text) {
        return text.matches("\\P{Cs}{1," + NAME_LIMIT + "}")
                && Text.printable(text).equals(text);
    }

    private static Optional<Version> version(CommandLine line, Optional<String> word) throws Failure {
        if (word.isPresent() && line.hasOption("version")) {
            throw Reason.TWO_VALUES.failure(spelling(Verb.PIN));
        }
        Optional<String> text = word.isPresent() ? word : once(line, "version");
        Optional<Version> version = text.flatMap(Version::parse);
        if (text.isPresent() && version.isEmpty()) {
            throw Reason.NOT_A_VERSION.failure(text.get());
        }
        return version;
    }

    private static Optional<String> channel(CommandLine line) throws Failure {
        Optional<String> name = once(line, "channel");
        if (name.isPresent() && !Channel.isName(name.get())) {
            throw Reason.NOT_A_CHANNEL.failure(name.get());
        }
        return name;
    }

    private static Optional<String> once(CommandLine line, String option) throws Failure {
        if (line.hasOption(option)
                && Set.copyOf(List.of(line.getOptionValues(option))).size() > 1) {
            throw Reason.TWO_VALUES.failure("--" + option);
        }
        return Optional.ofNullable(line.getOptionValue(option));
    }

    private static Entry entry(Environment environment, String usual) throws Failure {
        return spelt(environment.own(Variables.ENTRY).orElse(usual), Entry.values())
                .filter(entry -> entry != Entry.SCHEDULE)
                .orElseThrow(() -> Reason.UNKNOWN_ENTRY.failure(environment.nameOf(Variables.ENTRY)));
    }

    private static Optional<String> bounded(Environment environment, String suffix) throws Failure {
        Optional<String> value = environment.own(suffix);
        if (value.isPresent() && value.get().getBytes(UTF_8).length > LIMIT) {
            throw Reason.TOO_LONG.failure(environment.nameOf(suffix), LIMIT);
        }
        return value;
    }

    private static <E extends Enum<E>> Optional<E> spelt(String word, E[] choices) {
        for (E choice : choices) {
            if (spelling(choice).equals(word)) {
                return Optional.of(choice);
            }
        }
        return Optional.empty();
    }

    private static String spelling(Enum<?> choice) {
        return choice.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
