package dev.keelson.cli;

import dev.keelson.publish.ChannelMove;
import dev.keelson.publish.KeyCreation;
import dev.keelson.publish.Notice;
import dev.keelson.publish.refusal.Refusal;
import dev.keelson.publish.refusal.Remedy;
import dev.keelson.release.Channel;
import dev.keelson.release.Platform;
import dev.keelson.release.Version;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;

/** Puts into words, with this command's options, what the publish module reports as values. */
final class Wording {
    private Wording() {}

    static String of(Refusal refusal) {
        String problem = Refusal.reason(refusal);
        return refusal.remedy().map(remedy -> withRemedy(problem, remedy)).orElse(problem);
    }

    static String of(Notice notice) {
        return switch (notice) {
            case Notice.VersionNotChecked(String artifact, String reason) ->
                "the version of " + artifact + " was not checked (" + reason + ").";
            case Notice.NoStepTo(Version release, Version from) ->
                "machines below " + from + " cannot reach " + release + ", since the site offers no version from "
                        + from + " on for them to go through. Publish one, with --channel none.";
            case Notice.PlatformsDropped(Version release, Version before, List<Platform> platforms) ->
                release + " has no build for " + ids(platforms) + ", which " + before
                        + " had. A machine there that is offered it cannot install it.";
            case Notice.DataLeftAhead(Version withdrawn) ->
                "machines that go back from " + withdrawn
                        + " take its data with them. If the older version cannot read that, publish a fix instead.";
            case Notice.AboutJava(String text) -> text;
            case Notice.SlowPacking(long mebibytes) ->
                "packing " + mebibytes + " MiB as zstd, which may make the download smaller.";
            case Notice.SlowDelta(long mebibytes) -> "making a delta of " + mebibytes + " MiB. --deltas 0 makes none.";
            case Notice.DeltaSkipped(String reason) ->
                "an earlier release gets no delta, because it cannot be read (" + reason + ").";
        };
    }

    static String of(ChannelMove move) {
        if (move.closes()) {
            return "Channel " + move.to().name()
                    + " has no release to go back to, and offers none until you point it at one.";
        }
        Version to = move.to().version();
        String verb = move.from()
                .map(from -> switch (Integer.signum(to.compareTo(from.version()))) {
                    case 1 -> "moved from " + from.version() + " to ";
                    case -1 -> "moved back from " + from.version() + " to ";
                    default -> "stays at ";
                })
                .orElse("points at ");
        String expiry = move.to()
                .expires()
                .map(time -> ", and expires at " + time)
                .orElse(move.dropsExpiry() ? ", and no longer expires" : "");
        String offer = move.to()
                .share()
                .map(share -> "offers " + share.version() + " to " + share.percent() + "% of machines, and " + to
                        + " to the rest")
                .orElse(verb + to);
        String ended = move.from()
                .flatMap(Channel::share)
                .map(Channel.Share::version)
                .filter(shared -> shared.compareTo(to) > 0 && move.to().share().isEmpty())
                .map(shared -> ", and no longer offers " + shared)
                .orElse("");
        return "Channel " + move.to().name() + " " + offer + ended + expiry + ".";
    }

    static String ofPrerelease(ChannelMove move) {
        return move.to().newest() + " is a pre-release, and stable is the channel that people follow by default."
                + " Release with --channel beta to reach only those who ask."
                + move.from()
                        .map(from -> " To move stable back, run: keelson channel stable " + from.version())
                        .orElse("");
    }

    static String of(KeyCreation creation, Path folder) {
        return switch (creation) {
            case CREATED -> "Created the keys in " + folder + ". Back them up: installed machines trust no others.";
            case KEPT -> "Kept the keys that are already in " + folder + ".";
        };
    }

    static String ids(Collection<Platform> platforms) {
        return platforms.stream().sorted().map(Platform::id).collect(Collectors.joining(", "));
    }

    static String addingByHand(Platform platform) {
        return "keelson runtime add " + platform.id() + " PATH/TO/ITS/JDK";
    }

    private static String withRemedy(String problem, Remedy remedy) {
        return switch (remedy) {
            case Remedy.NameConfig() -> problem + " Name the file with --config, or start one: keelson init NAME";
            case Remedy.GiveVersionWithRelease() -> problem + " Remove this line, and give it to: keelson release";
            case Remedy.MendOrSkipVersionCheck() ->
                problem + " Mend [version], or pass --no-run if the program cannot run on this machine.";
            case Remedy.NameSiteFolder() -> problem + " Name the site's folder with --site.";
            case Remedy.ReleaseFirst() -> problem + " Publish one with: keelson release";
            case Remedy.NameSiteOrLiveSite() ->
                problem + " Name it with --site, or continue a live one with --from URL.";
            case Remedy.NameLiveSiteOfFolder() -> problem + " If it continues a live site, pass --from URL.";
            case Remedy.NameLiveSiteOfKey() -> problem + " To continue one, pass --from URL.";
            case Remedy.RewriteLiveAddress() ->
                "--from takes the site's address: https, file:/PATH, or http on loopback.";
            case Remedy.CheckLiveAddress() -> problem + " Check the address. A first release takes no --from.";
            case Remedy.StartFromEmptyFolder() -> problem + " With --from, start from an empty folder.";
            case Remedy.CheckSiteAndKeys() -> problem + " Check --site and KEELSON_KEYS.";
            case Remedy.NameOrCreateKeys() ->
                problem + " Set KEELSON_KEYS to where they are or, for a new product, run: keelson keys create";
            case Remedy.MoveKeysOutOfSite() -> problem + " Set KEELSON_KEYS to a folder outside it.";
            case Remedy.RestoreRootKey(Path file) ->
                problem + " Put " + file.getFileName() + " back in " + file.getParent()
                        + ", or name the existing site with --site.";
            case Remedy.FinishRotation() -> problem + " Finish it with: keelson keys rotate";
            case Remedy.AddRuntimeByHand(Platform platform) ->
                problem + " To do it by hand, unpack a JDK for that platform, and run: " + addingByHand(platform);
            case Remedy.RestoreKits() -> problem + " Unpack Keelson again, and run its bin/keelson.";
        };
    }
}
