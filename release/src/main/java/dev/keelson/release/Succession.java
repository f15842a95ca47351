package dev.keelson.release;

import dev.keelson.json.Json;
import dev.keelson.json.MalformedException;
import java.util.List;

/** A root key's signed word that another key takes its place. */
public final class Succession {
    static final String KIND = "succession";

    final Envelope envelope;

    Succession(Envelope envelope) {
        this.envelope = envelope;
    }

    /** The chain, oldest first. It lies beside the key list's payload, because it says whose signature to look for. */
    static List<Succession> chainIn(Json keysFile) throws MalformedException {
        List<Succession> chain = keysFile.objects("successions", json -> new Succession(Envelope.from(json)));
        if (chain.size() > Limits.SIGNATURES) {
            throw new MalformedException("it has more than " + Limits.SIGNATURES + " successions");
        }
        return chain;
    }
}
