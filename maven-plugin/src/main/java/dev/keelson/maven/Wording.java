package dev.keelson.maven;

import static java.util.stream.Collectors.joining;

import dev.keelson.publish.ChannelMove;
import dev.keelson.publish.Notice;
import dev.keelson.publish.ReleaseResult;
import dev.keelson.publish.refusal.Refusal;
import dev.keelson.publish.refusal.Remedy;
import dev.keelson.release.Channel;
import dev.keelson.release.Platform;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Puts into words, with this plugin's parameters, what the publish module reports as values. */
final class Wording {
    private Wording() {}

    static String of(IOException fault) {
        return fault instanceof Refusal refusal
                ? Refusal.reason(refusal) + refusal.remedy().map(Wording::of).orElse("")
                : Refusal.reason(fault) + ".";
    }

    static String of(String release, ReleaseResult result) {
        return switch (result) {
            case ReleaseResult.Published it -> "Published " + release + " for " + ids(it.platforms()) + ".";
            case ReleaseResult.AlreadyPublished it ->
                "The site already has " + release
                        + (it.siteChanged() ? ". Some files of the site were updated." : ". Nothing changed.");
        };
    }

    static String of(ChannelMove move) {
        Channel channel = move.to();
        return "Channel " + channel.name() + " offers "
                + channel.share()
                        .map(share -> share.version() + " to " + share.percent() + "% of machines, and to the rest ")
                        .orElse("")
                + channel.version()
                + channel.expires().map(time -> ", until " + time).orElse("")
                + (move.dropsExpiry() ? ", and no longer expires." : ".");
    }

    static List<String> warnings(ReleaseResult result) {
        List<String> lines = new ArrayList<>();
        if (result.move().filter(ChannelMove::putsPrereleaseOnStable).isPresent()) {
            lines.add("This pre-release is now on stable, which people follow by default."
                    + " With -Dkeelson.channel=beta, one reaches only those who ask.");
        }
        if (result instanceof ReleaseResult.Published it && !it.withoutRuntime().isEmpty()) {
            lines.add("The installer has no runtime for " + ids(it.withoutRuntime())
                    + ", so it needs Java 22 or later there.");
        }
        return lines;
    }

    static String of(Notice notice) {
        return switch (notice) {
            case Notice.VersionNotChecked it -> "The program's version was not checked (" + it.reason() + ").";
            case Notice.AboutJava it -> it.text();
            case Notice.SlowPacking it ->
                "Packing " + it.mebibytes() + " MiB as zstd, which may make the download smaller.";
            case Notice.SlowDelta it -> "Making a delta of " + it.mebibytes() + " MiB. -Dkeelson.deltas=0 makes none.";
            case Notice.DeltaSkipped it ->
                "An earlier release cannot be read, and gets no delta (" + it.reason() + ").";
            case Notice.NoStepTo it ->
                "Machines below " + it.from() + " cannot reach " + it.release() + " until the site has a version from "
                        + it.from() + " on for them to go through. Publish one, with -Dkeelson.channel=none.";
            case Notice.PlatformsDropped it ->
                it.release() + " has no build for "
                        + ids(it.platforms()) + ", which "
                        + it.before() + " had. A machine there that is offered it cannot install it.";
            case Notice.DataLeftAhead it ->
                "Machines that go back from " + it.withdrawn() + " take its data with them.";
        };
    }

    private static String of(Remedy remedy) {
        return switch (remedy) {
            case Remedy.NameConfig _ -> " Write it, or name it with -Dkeelson.config=FILE.";
            case Remedy.GiveVersionWithRelease _ -> " Remove this line: the release takes the pom's version.";
            case Remedy.MendOrSkipVersionCheck _ ->
                " Mend [version], or pass -Dkeelson.checkVersion=false if the program cannot run on this machine.";
            case Remedy.NameSiteFolder _ -> " Name the site's folder with -Dkeelson.site=DIR.";
            case Remedy.NameSiteOrLiveSite _, Remedy.NameLiveSiteOfFolder _, Remedy.NameLiveSiteOfKey _ ->
                " To continue a live site, pass -Dkeelson.from=URL.";
            case Remedy.RewriteLiveAddress _ -> " keelson.from takes https, file:/PATH, or http on loopback.";
            case Remedy.CheckLiveAddress _ -> " Check the address. A first release takes no keelson.from.";
            case Remedy.StartFromEmptyFolder _ -> " With keelson.from, start from an empty folder.";
            case Remedy.CheckSiteAndKeys _ -> " Check keelson.site and KEELSON_KEYS.";
            case Remedy.NameOrCreateKeys _ ->
                " Set KEELSON_KEYS to where they are or, for a new product, run: mvn keelson:keys";
            case Remedy.MoveKeysOutOfSite _ -> " Set KEELSON_KEYS to a folder outside it.";
            case Remedy.RestoreRootKey it ->
                " Put it back at " + it.file() + ", or name the existing site with keelson.site.";
            case Remedy.FinishRotation _ -> " Finish it with: keelson keys rotate";
            // The others are for changes that only the keelson command makes.
            default -> "";
        };
    }

    private static String ids(List<Platform> platforms) {
        return platforms.stream().sorted().map(Platform::id).collect(joining(", "));
    }
}
