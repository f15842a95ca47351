package dev.keelson.console;

import dev.keelson.console.access.Audit;
import dev.keelson.console.access.Operators;
import dev.keelson.console.access.Passwords;
import dev.keelson.console.access.Tokens;
import dev.keelson.console.api.FleetApi;
import dev.keelson.console.api.GroupApi;
import dev.keelson.console.api.MachineApi;
import dev.keelson.console.api.Monitoring;
import dev.keelson.console.api.OversightApi;
import dev.keelson.console.api.RolloutApi;
import dev.keelson.console.api.Scripts;
import dev.keelson.console.fleet.HeldPolls;
import dev.keelson.console.fleet.Machines;
import dev.keelson.console.fleet.Requests;
import dev.keelson.console.fleet.Roster;
import dev.keelson.console.page.Adviser;
import dev.keelson.console.page.Assets;
import dev.keelson.console.page.FleetPages;
import dev.keelson.console.page.GroupPages;
import dev.keelson.console.page.OperatorPages;
import dev.keelson.console.page.OversightPages;
import dev.keelson.console.page.Pages;
import dev.keelson.console.page.PlanPages;
import dev.keelson.console.page.RolloutPages;
import dev.keelson.console.page.SignInPages;
import dev.keelson.console.page.TokenPages;
import dev.keelson.console.rollout.Announcer;
import dev.keelson.console.rollout.ChannelFollower;
import dev.keelson.console.rollout.RolloutDriver;
import dev.keelson.console.rollout.Rollouts;
import dev.keelson.console.rollout.Steering;
import dev.keelson.console.rollout.Subscriptions;
import dev.keelson.console.site.Releases;
import dev.keelson.console.site.SiteFiles;
import dev.keelson.console.store.Database;
import dev.keelson.console.store.Lane;
import dev.keelson.console.web.ApiAuthenticator;
import dev.keelson.console.web.ErrorResponses;
import dev.keelson.console.web.Frontage;
import dev.keelson.console.web.Sessions;
import dev.keelson.console.web.Submissions;
import dev.keelson.console.webhook.Webhook;
import dev.keelson.console.webhook.WebhookSender;
import dev.keelson.net.Connections;
import io.javalin.config.RoutesConfig;
import java.time.Duration;
import java.util.concurrent.Semaphore;

/** Puts a running console together: its parts, its routes and its background tasks. */
final class Wiring {
    private final String product;
    private final Database database;
    private final Hosting hosting;
    private final Frontage frontage;
    private final Releases releases;
    private final Audit audit;
    private final Tokens tokens;
    private final Webhook webhook;
    private final Machines machines;
    private final Roster roster;
    private final Requests requests;
    private final HeldPolls polls;
    private final Rollouts rollouts;
    private final Announcer announcer;
    private final Steering steering;
    private final Subscriptions subscriptions;
    private final ChannelFollower follower;

    Wiring(String product, Database database, Hosting hosting, Frontage frontage) {
        this.product = product;
        this.database = database;
        this.hosting = hosting;
        this.frontage = frontage;
        releases = new Releases(hosting.site(), product);
        audit = new Audit(database);
        tokens = new Tokens(database, audit);
        webhook = new Webhook(database, audit);
        machines = new Machines(database);
        roster = new Roster(database, machines, audit);
        requests = new Requests(database, machines, audit);
        polls = new HeldPolls(database, machines);
        rollouts = new Rollouts(database);
        announcer = new Announcer(rollouts, webhook, frontage.publicUrl());
        steering = new Steering(database, machines, rollouts, announcer, audit);
        subscriptions = new Subscriptions(database, audit);
        follower = new ChannelFollower(database, machines, rollouts, steering, subscriptions, releases::read);
    }

    void addTo(RoutesConfig routes) {
        addApis(routes);
        addPages(routes);
        new SiteFiles(hosting.site()).addTo(routes);
    }

    void start(PeriodicTasks tasks) {
        RolloutDriver driver = new RolloutDriver(database, rollouts, announcer, releases::read);
        tasks.every(Duration.ofMillis(100), polls::deliver);
        tasks.every(Duration.ofMillis(500), () -> {
            polls.saveReports();
            polls.summonRemoved();
        });
        tasks.every(Duration.ofSeconds(1), () -> polls.summon(driver.step()));
        tasks.every(Duration.ofSeconds(2), follower::step);
        tasks.every(
                Duration.ofSeconds(1),
                new WebhookSender(database, webhook, new Connections(hosting.environment()))::sendNext);
    }

    private void addApis(RoutesConfig routes) {
        ApiAuthenticator authenticator = new ApiAuthenticator(tokens, machines);
        new MachineApi(authenticator, roster, requests, polls, new Semaphore(Capacity.polls()), new Lane())
                .addTo(routes);
        new Monitoring(authenticator, database, machines, requests, rollouts, polls).addTo(routes);
        Scripts scripts = new Scripts(routes, authenticator);
        new FleetApi(releases, machines, roster, requests).addTo(scripts);
        new RolloutApi(releases, roster, requests, rollouts, steering).addTo(scripts);
        new GroupApi(releases, machines, roster, subscriptions).addTo(scripts);
        new OversightApi(audit, webhook).addTo(scripts);
    }

    private void addPages(RoutesConfig routes) {
        Operators operators = new Operators(database, tokens, audit);
        Passwords passwords = new Passwords(database, operators, tokens, audit);
        Sessions sessions = new Sessions(product, tokens, frontage);
        Pages pages = new Pages(routes, sessions, new Submissions(database), database);
        Adviser adviser = new Adviser(releases, machines, rollouts, requests);
        new SignInPages(pages, sessions, operators, passwords).add();
        new FleetPages(pages, adviser, machines, roster, requests, rollouts).add();
        new GroupPages(pages, releases, machines, roster, subscriptions, follower).add();
        new PlanPages(pages, adviser, machines, roster, steering).add();
        new RolloutPages(pages, adviser, requests, rollouts, steering).add();
        new TokenPages(pages, operators, tokens, roster, hosting.siteUrl()).add();
        new OperatorPages(pages, operators, passwords, tokens).add();
        new OversightPages(pages, audit, webhook).add();
        Assets.addTo(routes);
        new ErrorResponses(pages::showFailure).addTo(routes);
    }
}
