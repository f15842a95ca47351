package dev.keelson.console;

import dev.keelson.console.access.Audit;
import dev.keelson.console.access.Grant;
import dev.keelson.console.access.Operators;
import dev.keelson.console.access.Passwords;
import dev.keelson.console.access.Secrets;
import dev.keelson.console.access.Tokens;
import dev.keelson.console.fleet.HeldPolls;
import dev.keelson.console.fleet.Machines;
import dev.keelson.console.fleet.Order;
import dev.keelson.console.fleet.Receipt;
import dev.keelson.console.fleet.Request;
import dev.keelson.console.fleet.Requests;
import dev.keelson.console.fleet.Roster;
import dev.keelson.console.fleet.Status;
import dev.keelson.console.rollout.Announcer;
import dev.keelson.console.rollout.ChannelFollower;
import dev.keelson.console.rollout.Plan;
import dev.keelson.console.rollout.Policy;
import dev.keelson.console.rollout.Rollout;
import dev.keelson.console.rollout.RolloutDriver;
import dev.keelson.console.rollout.Rollouts;
import dev.keelson.console.rollout.Situation;
import dev.keelson.console.rollout.Steering;
import dev.keelson.console.rollout.Subscriptions;
import dev.keelson.console.store.Database;
import dev.keelson.console.webhook.Webhook;
import dev.keelson.json.Json;
import dev.keelson.json.MalformedException;
import dev.keelson.release.Version;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** An empty fleet whose clock moves only when it is told to. Each kind of database runs all the cases that extend this. */
abstract class StoreCases {
    /** The one database of a test. */
    interface Store {
        /** Connects to it, as another console would. */
        Database open(String product, InstantSource clock) throws IOException;

        /** Makes it hold what a sample in SQLite holds, in the schema of that version. */
        void restore(Path sample, int version) throws Exception;
    }

    final Store store;
    final FakeSite site = new FakeSite();
    private final List<Database> opened = new ArrayList<>();
    volatile Instant now = Instant.parse("2026-01-01T00:00:00Z");
    Database database;
    Audit audit;
    Tokens tokens;
    Operators operators;
    Passwords passwords;
    Webhook webhook;
    Machines machines;
    Roster roster;
    Requests requests;
    HeldPolls polls;
    Rollouts rollouts;
    Steering steering;
    Subscriptions subscriptions;
    ChannelFollower follower;
    RolloutDriver driver;

    StoreCases(Store store) {
        this.store = store;
    }

    @BeforeEach
    void openTheDatabase() throws Exception {
        database = open("notes");
        audit = new Audit(database);
        tokens = new Tokens(database, audit);
        operators = new Operators(database, tokens, audit);
        passwords = new Passwords(database, operators, tokens, audit);
        webhook = new Webhook(database, audit);
        machines = new Machines(database);
        roster = new Roster(database, machines, audit);
        requests = new Requests(database, machines, audit);
        polls = new HeldPolls(database, machines);
        driver = driverOn(database);
        rollouts = driver.rollouts();
        steering = new Steering(database, machines, rollouts, driver.announcer(), audit);
        subscriptions = new Subscriptions(database, audit);
        follower = new ChannelFollower(database, machines, rollouts, steering, subscriptions, site::shelf);
    }

    @AfterEach
    void closeTheDatabase() {
        opened.forEach(Database::close);
    }

    Database open(String product) throws IOException {
        opened.add(store.open(product, () -> now));
        return opened.getLast();
    }

    RolloutDriver driverOn(Database its) {
        Rollouts itsRollouts = new Rollouts(its);
        Announcer announcer = new Announcer(
                itsRollouts, new Webhook(its, new Audit(its)), Optional.of(URI.create("https://console.example.com")));
        return new RolloutDriver(its, itsRollouts, announcer, site::shelf);
    }

    void pass(Duration time) {
        now = now.plus(time);
    }

    String enrol(String name) {
        return enrol(name, "default", running("1.0.0"));
    }

    String enrol(String name, String group, Status status) {
        return roster.enrol(name, status, Grant.enrolment("office", group)).id();
    }

    /** One poll, which ends as soon as all that is due has been delivered. */
    Optional<Order> poll(String machine, Status status, String... taken) {
        pass(Duration.ofMillis(1));
        var answer = polls.hold(machine, status, Set.of(taken), HeldPolls.HOLD);
        polls.saveReports();
        polls.deliver();
        polls.summon(List.of(machine));
        return answer.join();
    }

    void report(String machine, String request, int exitCode, String line) {
        report(
                machine,
                new Json().put("operationId", request).put("exitCode", exitCode).put("line", line));
    }

    void report(String machine, Json receipt) {
        pass(Duration.ofMillis(1));
        try {
            requests.finish(machine, Receipt.from(receipt));
        } catch (MalformedException e) {
            throw new AssertionError(e);
        }
    }

    Optional<String> identify(String token) {
        return machines.identify(List.of(Secrets.hash(token))).values().stream().findFirst();
    }

    Request ask(String machine, String version) {
        return requests.ask(machine, site.shelf().offer(version), "ops");
    }

    Rollout start(String version, Policy policy, String... groups) {
        return steering.start(
                new Plan(site.shelf().offer(version), List.of(groups), Optional.empty()), policy, site.shelf(), "ops");
    }

    Situation situation(int id) {
        return rollouts.situation(rollouts.get(id), site.shelf());
    }

    static Status running(String version) {
        return new Status(version(version), "linux-x64", true, Optional.empty(), Optional.empty());
    }

    static Version version(String text) {
        return Version.parse(text).orElseThrow();
    }
}
