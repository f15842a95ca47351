package dev.keelson.e2e.console;

import static dev.keelson.e2e.console.BusyBox.BAD;
import static dev.keelson.e2e.console.BusyBox.GOOD;
import static dev.keelson.e2e.console.BusyBox.OLD;

import dev.keelson.e2e.harness.Programs;
import dev.keelson.e2e.harness.Sandbox;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Chromium drives the console through nginx with TLS, over four real machines on which the agent runs BusyBox. */
@Tag("rig")
class FleetRigTest {
    private static final String JOINED_EMOJI = "👩\u200d🔬";
    private static final String LONG_NAME = "canary" + "0123456789".repeat(9) + "last";
    private static final int SILENT = 100;

    @AutoClose
    private final Sandbox sandbox = new Sandbox();

    private BusyBox product;
    private ProxiedConsole console;
    private List<BusyBox.Host> canaries;
    private BusyBox.Host pinned;
    private BusyBox.Host late;
    private EnrolmentFlows.Enrolment web;

    @Test
    void anOperatorRunsAFleetFromItsFirstMachineToABadReleaseAndBack() throws IOException, GeneralSecurityException {
        product = BusyBox.in(sandbox);
        console = new ProxiedConsole(sandbox, product.publisher());
        product.release(OLD);
        try (Operator admin = new Operator(sandbox.directory());
                Simulation simulation = new Simulation(console.directUrl())) {
            AccessFlows access = new AccessFlows(admin, console.url());
            EnrolmentFlows enrolment = new EnrolmentFlows(admin);
            WebhookFlows webhook = new WebhookFlows(admin, sandbox);
            access.theFirstAdminJoinsAt(console.awaitLink());
            enrol(enrolment, simulation);
            webhook.setTheAddress();

            rollOut(new RolloutFlows(admin, product, canaries, simulation));
            webhook.aHaltAndAnEndingHaveArrivedSigned(console.url());
            enrolment.aRemovedMachineIsToldAndKeepsItsHistory(canaries.getLast());
            enrolment.revokingAsksFirst("lab");

            access.aViewerOnlyLooksAndChangesTheirOwnPassword();
            access.aResetLinkIsForOneOperator();
            access.removingAnOperatorRevokesTheirTokens();
            access.theAuditLogSaysWhoDidWhat();
            lookThrough(new ListFlows(admin));
        }
    }

    private void enrol(EnrolmentFlows flows, Simulation simulation) throws IOException {
        // These come first, because falling silent takes them 90 seconds.
        String lab = flows.tokenFor("lab").token();
        for (int i = 1; i <= SILENT; i++) {
            simulation.enrol(lab, "lab-%03d".formatted(i), "linux-arm64", i % 10 == 0 ? BusyBox.PRERELEASE : OLD);
        }

        String canary =
                flows.aMistakeADoubleClickAndAReloadMakeOneToken("canary").commands();
        web = flows.tokenFor("web");
        canaries = List.of(host("canary-Київ " + JOINED_EMOJI), host(LONG_NAME));
        pinned = host("billing");
        late = host("latecomer");
        for (BusyBox.Host host : canaries) {
            host.run(canary);
            host.serve();
        }
        pinned.run(web.commands());
        pinned.serve();
        pinned.machine().bootstrap("pin").exits(0);
        late.machine().shell().run(web.install()).exits(0);
        late.serve();
        simulation.keepAlive(web.token(), "macbook", "darwin-arm64", OLD);
        for (int i = 1; i <= 3; i++) {
            simulation.keepAlive(web.token(), "web-" + i, Programs.PLATFORM, OLD);
        }
    }

    private void rollOut(RolloutFlows flows) throws IOException {
        product.release(GOOD);
        product.releasePrerelease();
        flows.aGoodReleaseGoesThroughTheGroupsInOrder(pinned);
        product.release(BAD);
        flows.machinesThatStopAfterUpgradingHaltTheRolloutAndComeFirst();
        flows.resumeWarnsAndCancelAsksFirst();
        flows.nothingPutsAHaltedReleaseOrAPrereleaseForward();
        flows.thePagesYankCommandOpensTheWayBack();
        flows.aGroupThatFollowsAChannelUpgradesALateJoiner(late, web.join());
    }

    private void lookThrough(ListFlows flows) {
        flows.searchFinds(JOINED_EMOJI, canaries.getFirst().name());
        flows.eachCountOpensAListOfThatLength(console.url() + "/rollouts/1", ".legend a");
        flows.eachCountOpensAListOfThatLength(console.url() + "/?search=web", ".tiles a");
        flows.enterTurnsOnePageAfterAnother();
        flows.machinesThatNeverCallFallSilent(SILENT);
        flows.eachCountOpensAListOfThatLength(console.url(), "#summary a");
    }

    private BusyBox.Host host(String name) throws IOException {
        return product.host(name, console.authority());
    }
}
