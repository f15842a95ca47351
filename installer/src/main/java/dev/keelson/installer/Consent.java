package dev.keelson.installer;

import dev.keelson.installer.request.Request;
import dev.keelson.installer.request.Request.Flag;
import dev.keelson.installer.state.Operation.Kind;
import dev.keelson.installer.state.Origin;
import dev.keelson.installer.voice.Voice;
import dev.keelson.os.Terminal;
import dev.keelson.release.Version;
import java.io.IOException;
import java.util.Locale;
import java.util.Optional;

/** The one question. */
record Consent(Optional<Terminal> person, Request request, Voice voice) {
    Origin.Consent to(Kind kind, Optional<Version> from, Optional<Version> target) throws IOException {
        if (request.has(Flag.NO)) {
            return Origin.Consent.ANSWERED_NO;
        }
        if (request.has(Flag.YES)) {
            return Origin.Consent.YES_OPTION;
        }
        if (person.isEmpty()) {
            return Origin.Consent.UNATTENDED;
        }
        String answer = person.get()
                .ask(question(voice, kind, from, target))
                .orElse("no")
                .strip()
                .toLowerCase(Locale.ROOT);
        boolean yes = answer.isEmpty() ? kind != Kind.REPAIR : answer.equals("y") || answer.equals("yes");
        return yes ? Origin.Consent.ANSWERED_YES : Origin.Consent.ANSWERED_NO;
    }

    static String question(Voice voice, Kind kind, Optional<Version> from, Optional<Version> target) {
        return switch (kind) {
            case UPGRADE ->
                from.equals(target)
                        ? voice.askInstall(target.orElseThrow())
                        : voice.askUpgrade(from.orElseThrow(), target.orElseThrow());
            case INSTALL -> voice.askInstall(target.orElseThrow());
            case REPAIR -> voice.askRepair(target.orElseThrow());
            case UNINSTALL -> voice.askUninstall();
        };
    }
}
