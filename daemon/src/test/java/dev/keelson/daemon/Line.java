package dev.keelson.daemon;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keelson.daemon.rendezvous.Sockets;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;

/** A client that knows only lines of text. Single quotes stand for double ones, both ways. */
final class Line implements AutoCloseable {
    static final String HELLO = "surface/control/core/hello";
    static final String DRAIN = "surface/control/core/drain";
    static final String PING = "{'_tag':'Ping'}\n";
    static final String PONG = "{'_tag':'Pong'}";

    final SocketChannel channel;
    private final BufferedReader reader;

    Line(Home home) throws IOException {
        channel = Sockets.dial(home.socket()).orElseThrow();
        reader = new BufferedReader(Channels.newReader(channel, UTF_8));
    }

    static String request(Object id, String tag, Object payload) {
        return "{'_tag':'Request','id':%s,'tag':'%s','payload':%s,'headers':[]}\n".formatted(id, tag, payload);
    }

    static String success(Object id, String value) {
        return "{'_tag':'Exit','requestId':%s,'exit':{'_tag':'Success','value':%s}}".formatted(id, value);
    }

    static String failure(Object id, String cause) {
        return "{'_tag':'Exit','requestId':%s,'exit':{'_tag':'Failure','cause':[%s]}}".formatted(id, cause);
    }

    static String defect(Object id, String message) {
        return failure(id, "{'_tag':'Die','defect':{'name':'Error','message':'%s'}}".formatted(message));
    }

    Line send(String text) throws IOException {
        Channels.newOutputStream(channel).write(text.replace('\'', '"').getBytes(UTF_8));
        return this;
    }

    /** Null once the daemon has hung up. */
    String next() throws IOException {
        String line = reader.readLine();
        return line == null ? null : line.replace('"', '\'');
    }

    String call(String tag, Object payload) throws IOException {
        return send(request(0, tag, payload)).next();
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }
}
