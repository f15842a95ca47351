package dev.keelson.e2e.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keelson.json.Json;
import java.io.IOException;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Reads all that b45f7ad's API can tell of a fleet, so that two consoles can be compared field by field. */
final class ReleasedAnswers {
    private final ConsoleHost host;
    private final Map<String, String> fields = new TreeMap<>();

    private ReleasedAnswers(ConsoleHost host) {
        this.host = host;
    }

    /** Each key is a path, the id of the object if it has one, and a field's name, with spaces between them. */
    static Map<String, String> of(ConsoleHost host, List<String> machines, List<String> searches) throws IOException {
        ReleasedAnswers answers = new ReleasedAnswers(host);
        answers.read("releases");
        answers.read("machines");
        answers.read("machines?page=2");
        for (String condition : List.of("running", "stopped", "silent")) {
            answers.read("machines?condition=" + condition);
        }
        for (String words : searches) {
            answers.read("machines?search=" + URLEncoder.encode(words, UTF_8));
        }
        for (String machine : machines) {
            answers.read("machines/" + machine);
            for (String request : answers.read("machines/" + machine + "/requests")) {
                answers.read("requests/" + request);
            }
        }
        for (String rollout : answers.read("rollouts")) {
            answers.read("rollouts/" + rollout);
            answers.read("rollouts/" + rollout + "/requests");
        }
        return answers.fields;
    }

    static List<String> differences(Map<String, String> before, Map<String, String> after) {
        return Stream.concat(before.keySet().stream(), after.keySet().stream())
                .distinct()
                .filter(key -> !Objects.equals(before.get(key), after.get(key)))
                .map(key -> "%s was: %s, and is: %s%n".formatted(key, before.get(key), after.get(key)))
                .toList();
    }

    /** Gives the ids of the items, if the answer is a list. */
    private List<String> read(String path) throws IOException {
        Json answer = host.get(path);
        List<String> ids = new ArrayList<>();
        note(path, answer);
        if (answer.has("items")) {
            for (Json item : answer.objects("items", it -> it)) {
                ids.add(note(path, item));
            }
            // Of a rollout's requests, all that was promised is that failures come first.
            boolean ordered = !path.matches("rollouts/.*/requests");
            fields.put(
                    path + " items",
                    String.join(" ", ordered ? ids : ids.stream().sorted().toList()));
        }
        return ids;
    }

    private String note(String path, Json object) throws IOException {
        String id = !object.has("id") ? "" : object.has("firstWave") ? "" + object.number("id") : object.text("id");
        for (String name : object.names()) {
            String value = switch (name) {
                case "name", "version", "platform", "condition", "seenAt", "enrolledAt" -> object.text(name);
                case "machine", "askedBy", "askedAt", "state", "line" -> object.text(name);
                case "page", "pages", "total", "rollout", "wave" -> Long.toString(object.number(name));
                case "firstWave", "largestWave", "failurePercent", "silencePercent", "soakSeconds" ->
                    Long.toString(object.number(name));
                case "receipt", "requests", "channels" -> object.object(name).toString();
                case "versions" -> object.texts(name).toString();
                default -> "";
            };
            if (!value.isEmpty()) {
                fields.put(path + " " + (id.isEmpty() ? "" : id + " ") + name, value);
            }
        }
        return id;
    }
}
