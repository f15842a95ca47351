package dev.keelson.installer.path;

import dev.keelson.installer.request.Environment;
import dev.keelson.installer.request.Launch;
import dev.keelson.installer.state.Settings;
import dev.keelson.installer.voice.Remark;
import dev.keelson.installer.voice.Text;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Commands for a person to run, written so that they work in the terminal that the person is in now. */
public final class Steps {
    private final Launch launch;
    private final Environment environment;
    private final SearchPath searchPath;

    public Steps(Launch launch, Environment environment, SearchPath searchPath) {
        this.launch = launch;
        this.environment = environment;
        this.searchPath = searchPath;
    }

    /** The product with these arguments: by name if that leads to the command, and else by path. */
    public String product(Path command, List<String> arguments) {
        boolean found = searchPath
                .first(launch.product())
                .filter(first -> searchPath.isSame(first, command))
                .isPresent();
        return (found ? launch.product() : shown(command)) + " " + Text.quoted(arguments);
    }

    /** The install script with these arguments, for this same installation. */
    public String script(Settings settings, List<String> arguments) {
        String site = settings.mirror().orElse(launch.url().toString());
        String script = Text.quoted(site + (site.endsWith("/") ? "" : "/") + "install.sh");
        boolean wget =
                searchPath.first("curl").isEmpty() && searchPath.first("wget").isPresent();
        StringBuilder line = new StringBuilder(wget ? "wget -qO- " : "curl -fsSL ")
                .append(script)
                .append(" | ");
        if (settings.system() && !isRoot()) {
            line.append("sudo ");
        }
        if (!searchPath.isSame(launch.state(), usualState(settings))) {
            line.append(assignment("INSTALL_HOME", launch.state().toString()));
        }
        for (String suffix : List.of("INSTALL_DIR", "RELEASE_URL")) {
            environment.own(suffix).ifPresent(value -> line.append(assignment(suffix, value)));
        }
        line.append(settings.system() || !arguments.isEmpty() ? "sh -s --" : "sh");
        for (String argument : arguments) {
            line.append(' ').append(Text.quoted(argument));
        }
        return line.append(settings.system() ? " --system" : "").toString();
    }

    /** A command that needs root. */
    public String asRoot(String command) {
        return isRoot() ? command : "sudo " + command;
    }

    /** Running the way back twice must lose nothing, so it never forces the removal of a file. */
    public Remark movedAside(Path from, Path to, boolean directory) {
        String move = "mv -f " + shown(to) + " " + shown(from);
        return new Remark.MovedAside(shown(from), shown(to), directory ? "rm " + shown(from) + " && " + move : move);
    }

    public Remark pathStep(Path directory) {
        return new Remark.PathStep(Shell.of(environment).pathStep(directory));
    }

    /** Says so when the product's name runs something other than the command. */
    public Optional<Remark> shadow(Path command) {
        return searchPath
                .first(launch.product())
                .filter(first -> !searchPath.isSame(first, command))
                .map(first -> new Remark.Shadowed(shown(first)));
    }

    /** A path as a person would type it. */
    public String shown(Path path) {
        Path home = environment.home();
        return environment.get("HOME").isPresent() && path.startsWith(home) && home.getNameCount() > 0
                ? "~/" + Text.quoted(home.relativize(path).toString())
                : Text.quoted(path.toString());
    }

    private Path usualState(Settings settings) {
        Path parent = settings.system() ? Path.of("/opt") : environment.home().resolve(".local/share");
        return parent.resolve(launch.product() + "-install");
    }

    private String assignment(String suffix, String value) {
        return environment.nameOf(suffix) + "=" + Text.quoted(value) + " ";
    }

    private boolean isRoot() {
        return environment.user().equals("root");
    }
}
