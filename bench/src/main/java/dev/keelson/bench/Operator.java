package dev.keelson.bench;

import dev.keelson.json.Json;
import java.io.IOException;
import java.util.Locale;

/** Someone at one console, with an API token and a browser's session. Only one thread may use it at a time. */
record Operator(HttpLine line, String token, String cookie) implements AutoCloseable {
    static Operator signIn(Account host, int port) throws IOException {
        String token = host.run("keelson console token bench");
        String invitation = host.run("keelson console invite | grep -o '/join/[^ ]*'");
        HttpLine line = new HttpLine(port);
        HttpLine.Answer answer = line.submit(invitation, "name=ops&password=a+long+password");
        String cookie = answer.headers().get("set-cookie");
        if (cookie == null) {
            throw new IOException("the one-time link gave no session: " + answer);
        }
        return new Operator(line, token, cookie.split(";", -1)[0]);
    }

    Json get(String route) throws IOException {
        return line.get("/api/v1/" + route, HttpLine.bearer(token)).require(200).json();
    }

    void post(String route, Json body) throws IOException {
        HttpLine.Answer answer = line.post(route, token, body.toString(), HttpLine.STALL_MILLIS);
        if (answer.status() / 100 != 2) {
            throw new IOException(route + ": " + answer);
        }
    }

    /** Loads a page, which must show that number of machines, and gives the milliseconds that it took. */
    double draw(String path, int machines) throws IOException {
        long start = System.nanoTime();
        String page = line.get(path, "Cookie: " + cookie).require(200).body();
        double millis = (System.nanoTime() - start) / 1e6;
        String number = String.format(Locale.ROOT, "%,d", machines);
        if (!page.contains(number)) {
            throw new IOException("the page " + path + " does not show " + number + " machines");
        }
        return millis;
    }

    @Override
    public void close() throws IOException {
        line.close();
    }
}
