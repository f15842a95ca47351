package dev.keelson.installer.fake;

import dev.keelson.fakedisk.FakeDisk;
import dev.keelson.os.Command;
import dev.keelson.os.Exit;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/** A person's systemd, which reads the real unit files from the disk. Of all units it runs only the service, and restarts nothing. */
public final class FakeSystemd {
    public static final Path UNITS = Path.of("/home/me/.config/systemd/user");

    private static final String SERVICE = "notes.service";
    private static final Path HOME = Path.of("/home/me");

    private final FakeDisk disk;
    private final FakeProcesses processes;
    private long main;
    private boolean looping;

    FakeSystemd(FakeDisk disk, FakeProcesses processes) {
        this.disk = disk;
        this.processes = processes;
    }

    void copyFrom(FakeSystemd other) {
        main = other.main;
        looping = other.looping;
    }

    /** From now on the computer has it, and it runs from boot. */
    public void install() throws IOException {
        for (String folder :
                List.of("/run/systemd/system", "/run/user/" + FakeDisk.USER, "/var/lib/systemd/linger/me")) {
            disk.ensureDirectory(Path.of(folder), 0755);
        }
    }

    public boolean isInstalled() throws IOException {
        return disk.exists(Path.of("/run/systemd/system"));
    }

    public boolean isEnabled(String unit) throws IOException {
        String target = unit.endsWith(".timer") ? "timers" : "default";
        return disk.exists(UNITS.resolve(target + ".target.wants/" + unit)) && disk.exists(UNITS.resolve(unit));
    }

    /** The names of all units and links, drafts included. */
    public List<String> files() throws IOException {
        List<String> names = new ArrayList<>();
        for (String folder : List.of("", "default.target.wants", "timers.target.wants")) {
            names.addAll(disk.list(UNITS.resolve(folder)));
        }
        return names.stream().filter(name -> name.contains("notes")).toList();
    }

    public boolean runsTheService() {
        return processes.find(main).isPresent();
    }

    /** Ends the service, and leaves its unit waiting to restart it until it is told to stop or restart. */
    public void crashService() {
        processes.end(main);
        looping = true;
    }

    public void boot() throws IOException {
        main = 0;
        looping = false;
        if (isEnabled(SERVICE)) {
            start();
        }
    }

    Optional<String> groupOf(long pid) {
        return Optional.of("/user.slice/user@" + FakeDisk.USER + ".service/app.slice/" + SERVICE)
                .filter(_ -> pid == main);
    }

    Exit systemctl(List<String> words) throws IOException {
        String verb = words.get(3);
        if (verb.equals("show")) {
            return new Exit.Finished(0, show(words), "");
        }
        boolean[] worked = {true};
        processes.perform(String.join(" ", words.subList(3, words.size())), () -> {
            if (words.contains(SERVICE) && verb.matches("stop|restart")) {
                processes.end(main);
                looping = false;
                worked[0] = verb.equals("stop") || start();
            }
        });
        return new Exit.Finished(worked[0] ? 0 : 1, "", "");
    }

    private String show(List<String> words) throws IOException {
        if (words.contains("--value")) {
            return words.contains("--property=UnitPath") ? UNITS.toString() : "";
        }
        Optional<List<String>> command = command();
        boolean asked = looping
                ? words.contains("--user") && words.contains("--state=activating,failed,running")
                : words.contains("--state=inactive,failed");
        boolean listed = asked && command.isPresent() && !runsTheService();
        return !listed && !words.contains(SERVICE)
                ? ""
                : "Id=%s\nTransient=no\nMainPID=%d\nLoadState=%s\nSubState=%s\nExecStart=%s\n"
                        .formatted(
                                SERVICE,
                                runsTheService() ? main : 0,
                                command.isPresent() ? "loaded" : "not-found",
                                looping ? "auto-restart" : "",
                                String.join(" ", command.orElse(List.of())));
    }

    private boolean start() {
        try {
            Optional<List<String>> words = command();
            OptionalLong pid = words.isEmpty()
                    ? OptionalLong.empty()
                    : processes.launch(new Command(words.get(), HOME, Map.of("HOME", HOME.toString())));
            main = pid.orElse(0);
            return pid.isPresent();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Optional<List<String>> command() throws IOException {
        return Program.textOf(disk, UNITS.resolve(SERVICE))
                .lines()
                .filter(line -> line.startsWith("ExecStart="))
                .map(line -> List.of(line.substring("ExecStart=".length()).split(" ", -1)))
                .findFirst();
    }
}
