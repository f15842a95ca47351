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
        if (person.isEmpty()) {
            return Origin.Consent.UNATTENDED;
        }
        if (request.has(Flag.YES)) {
            return Origin.Consent.YES_OPTION;
        }
        String question = switch (kind) {
            case UPGRADE ->
                from.equals(target)
                        ? voice.askInstall(target.orElseThrow())
                        : voice.askUpgrade(from.orElseThrow(), target.orElseThrow());
            case INSTALL -> voice.askInstall(target.orElseThrow());
            case REPAIR -> voice.askRepair(target.orElseThrow());
            case UNINSTALL -> voice.askUninstall();
        };
        String answer = person.get().ask(question).orElse("no").strip().toLowerCase(Locale.ROOT);
        boolean yes = answer.isEmpty() ? kind != Kind.REPAIR : answer.equals("y") || answer.equals("yes");
        return yes ? Origin.Consent.ANSWERED_YES : Origin.Consent.ANSWERED_NO;
    }
}
