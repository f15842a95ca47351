package dev.keelson.installer;

import dev.keelson.installer.action.Action;
import dev.keelson.installer.action.Adoption;
import dev.keelson.installer.action.Aftercare;
import dev.keelson.installer.action.AutostartChange;
import dev.keelson.installer.action.Completion;
import dev.keelson.installer.action.ConsoleChange;
import dev.keelson.installer.action.Handover;
import dev.keelson.installer.action.Install;
import dev.keelson.installer.action.Migration;
import dev.keelson.installer.action.Placement;
import dev.keelson.installer.action.PointOfNoReturn;
import dev.keelson.installer.action.Removal;
import dev.keelson.installer.action.Repair;
import dev.keelson.installer.action.Runnability;
import dev.keelson.installer.action.ScheduleChange;
import dev.keelson.installer.action.ServiceControl;
import dev.keelson.installer.action.Staging;
import dev.keelson.installer.action.Uninstall;
import dev.keelson.installer.action.Upgrade;
import dev.keelson.installer.agent.Agent;
import dev.keelson.installer.agent.Inbox;
import dev.keelson.installer.agent.Lookout;
import dev.keelson.installer.data.Backups;
import dev.keelson.installer.data.DataPaths;
import dev.keelson.installer.data.Trees;
import dev.keelson.installer.duty.AgentProcess;
import dev.keelson.installer.duty.Arrangements;
import dev.keelson.installer.duty.BootRecovery;
import dev.keelson.installer.duty.Enrolment;
import dev.keelson.installer.duty.KeptCommands;
import dev.keelson.installer.duty.Overview;
import dev.keelson.installer.duty.ScheduleRules;
import dev.keelson.installer.duty.Statuses;
import dev.keelson.installer.duty.UpdateTimer;
import dev.keelson.installer.duty.UpgradeVariables;
import dev.keelson.installer.files.Preserved;
import dev.keelson.installer.files.Salvage;
import dev.keelson.installer.model.ActionKind;
import dev.keelson.installer.model.Ending;
import dev.keelson.installer.model.Failure;
import dev.keelson.installer.model.Outcome;
import dev.keelson.installer.model.Remark;
import dev.keelson.installer.model.Request;
import dev.keelson.installer.model.Standing;
import dev.keelson.installer.model.Text;
import dev.keelson.installer.path.Commands;
import dev.keelson.installer.path.NewTerminals;
import dev.keelson.installer.path.PackageManagers;
import dev.keelson.installer.path.Profiles;
import dev.keelson.installer.path.Registry;
import dev.keelson.installer.platform.Display;
import dev.keelson.installer.platform.Environment;
import dev.keelson.installer.platform.LastingVariables;
import dev.keelson.installer.platform.Launch;
import dev.keelson.installer.platform.Machine;
import dev.keelson.installer.platform.SearchPath;
import dev.keelson.installer.platform.Syntax;
import dev.keelson.installer.platform.Windows;
import dev.keelson.installer.run.Attempt;
import dev.keelson.installer.run.AutoRunCommand;
import dev.keelson.installer.run.Briefing;
import dev.keelson.installer.run.CheckCommand;
import dev.keelson.installer.run.Cleanup;
import dev.keelson.installer.run.Closing;
import dev.keelson.installer.run.Consent;
import dev.keelson.installer.run.Detachment;
import dev.keelson.installer.run.Execution;
import dev.keelson.installer.run.FirstSetup;
import dev.keelson.installer.run.Inaction;
import dev.keelson.installer.run.Intent;
import dev.keelson.installer.run.Interrupts;
import dev.keelson.installer.run.LogsCommand;
import dev.keelson.installer.run.OldReleases;
import dev.keelson.installer.run.PinCommand;
import dev.keelson.installer.run.Planner;
import dev.keelson.installer.run.Postscript;
import dev.keelson.installer.run.Preflight;
import dev.keelson.installer.run.RecoverCommand;
import dev.keelson.installer.run.Relocation;
import dev.keelson.installer.run.Renewal;
import dev.keelson.installer.run.RepairCommand;
import dev.keelson.installer.run.Replay;
import dev.keelson.installer.run.Reporter;
import dev.keelson.installer.run.Run;
import dev.keelson.installer.run.Settlement;
import dev.keelson.installer.run.StateLock;
import dev.keelson.installer.run.StatusCommand;
import dev.keelson.installer.run.Subcommand;
import dev.keelson.installer.run.Upkeep;
import dev.keelson.installer.service.Autostart;
import dev.keelson.installer.service.Bystanders;
import dev.keelson.installer.service.Courtesy;
import dev.keelson.installer.service.Identity;
import dev.keelson.installer.service.Lifecycle;
import dev.keelson.installer.service.Migrator;
import dev.keelson.installer.service.Observer;
import dev.keelson.installer.service.OpenFiles;
import dev.keelson.installer.service.Output;
import dev.keelson.installer.service.Product;
import dev.keelson.installer.service.Relaunch;
import dev.keelson.installer.service.RunningRecord;
import dev.keelson.installer.service.ServiceLog;
import dev.keelson.installer.service.Services;
import dev.keelson.installer.service.Signals;
import dev.keelson.installer.service.Starter;
import dev.keelson.installer.service.Starts;
import dev.keelson.installer.service.Stopper;
import dev.keelson.installer.service.Suspects;
import dev.keelson.installer.service.Traces;
import dev.keelson.installer.service.UnitMove;
import dev.keelson.installer.service.Units;
import dev.keelson.installer.service.unit.Control;
import dev.keelson.installer.service.unit.Launchd;
import dev.keelson.installer.service.unit.LaunchdRegistrar;
import dev.keelson.installer.service.unit.Registrar;
import dev.keelson.installer.service.unit.SealedFiles;
import dev.keelson.installer.service.unit.ServiceManager;
import dev.keelson.installer.service.unit.Systemd;
import dev.keelson.installer.service.unit.SystemdRegistrar;
import dev.keelson.installer.service.unit.TaskRegistrar;
import dev.keelson.installer.service.unit.TaskScheduler;
import dev.keelson.installer.site.Site;
import dev.keelson.installer.state.History;
import dev.keelson.installer.state.KeptInstaller;
import dev.keelson.installer.state.Layout;
import dev.keelson.installer.state.Ledger;
import dev.keelson.installer.state.Membership;
import dev.keelson.installer.state.Pin;
import dev.keelson.installer.state.Preferences;
import dev.keelson.installer.state.RecordedPaths;
import dev.keelson.installer.state.Releases;
import dev.keelson.installer.state.Requests;
import dev.keelson.installer.state.Reserve;
import dev.keelson.installer.state.ScheduleRecord;
import dev.keelson.installer.state.ServedIds;
import dev.keelson.installer.state.Setbacks;
import dev.keelson.installer.state.SpawnLock;
import dev.keelson.installer.state.StateDirectory;
import dev.keelson.installer.state.StuckRollback;
import dev.keelson.installer.state.Sweeper;
import dev.keelson.installer.survey.FreshSurvey;
import dev.keelson.installer.survey.Offers;
import dev.keelson.installer.survey.Standings;
import dev.keelson.installer.survey.Survey;
import dev.keelson.installer.voice.Steps;
import dev.keelson.installer.voice.Voice;
import dev.keelson.os.Disk;
import dev.keelson.os.Processes;
import dev.keelson.transaction.Transaction;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Puts the parts of the installer together. Nothing else builds a part, and each is given only those that it uses. */
final class Assembly {
    private final Machine machine;
    private final Interrupts interrupts;
    private final Launch launch;
    private final Environment environment;
    private final Request request;
    private final Disk disk;
    private final Voice voice;

    Assembly(Machine machine, Interrupts interrupts, Launch launch, Environment environment, Request request) {
        this.machine = machine;
        this.interrupts = interrupts;
        this.launch = launch;
        this.environment = environment;
        this.request = request;
        this.disk = machine.disk();
        this.voice = new Voice(launch.product());
    }

    Ending run() {
        try {
            Layout layout = new StateDirectory(disk, environment, launch).prepare(request.has(Request.Flag.SYSTEM));
            return request.verb() == Request.Verb.AGENT
                    ? agent(layout).run()
                    : run(layout).run();
        } catch (IOException e) {
            return voice.report(Outcome.of(request.aim(), Failure.of(e), Standing.NOTHING), request.subject());
        }
    }

    private Run run(Layout layout) {
        Detachment detachment = detachment(layout, request);
        return new Run(
                request,
                launch.retry(),
                detachment,
                new StateLock(disk, machine.clock(), layout, environment, request, detachment),
                transaction -> new Locked(layout, transaction).attempt(),
                transaction -> new Locked(layout, transaction).firstSetup(),
                voice);
    }

    private Agent agent(Layout layout) {
        Membership membership = new Membership(disk, layout);
        Inbox inbox = new Inbox(
                machine,
                environment,
                layout,
                ledgerIn(layout),
                new Requests(disk, layout),
                membership,
                remote -> detachment(layout, remote),
                voice);
        return new Agent(
                machine,
                layout,
                membership,
                new Lookout(machine, layout, () -> new Looking(layout).eyes()),
                inbox,
                interrupts,
                voice);
    }

    private Detachment detachment(Layout layout, Request detached) {
        return new Detachment(machine, environment, layout, detached, new Requests(disk, layout), ledgerIn(layout));
    }

    private Ledger ledgerIn(Layout layout) {
        return new Ledger(disk, layout, new ServedIds(disk, layout), machine.clock());
    }

    /** The parts that it takes to look at an installation. They remember what they have read, so each look gets new ones. */
    private class Looking {
        final Layout layout;
        final SearchPath searchPath;
        final Syntax syntax;
        final Ledger ledger;
        final Preferences preferences;
        final Pin pin;
        final Statuses statuses;
        final Releases releases;
        final KeptInstaller kept;
        final Site site;
        final Commands commands;
        final Steps steps;
        final Product product;
        final Starts starts;
        final Identity identity;
        final Registrar registrar;
        final Units units;
        final Bystanders bystanders;
        final Observer observer;

        Looking(Layout layout) {
            this.layout = layout;
            Processes processes = machine.processes();
            Path home = environment.home();
            searchPath = new SearchPath(disk, environment);
            syntax = environment.os().syntax(environment, searchPath);
            ledger = ledgerIn(layout);
            preferences = new Preferences(disk, layout, environment, request, launch.product());
            pin = new Pin(disk, layout);
            statuses = new Statuses(launch.platform(), pin, preferences);
            releases = new Releases(disk, layout, launch.product());
            kept = new KeptInstaller(disk, layout, launch, processes);
            site = new Site(machine, launch, environment, layout, preferences, voice::askToken);
            commands = new Commands(disk, layout, releases, environment, preferences);
            steps = new Steps(launch, environment, searchPath, syntax, preferences, commands, site);

            product = new Product(processes, environment);
            starts = new Starts(disk, processes, layout);
            Traces traces = new Traces(disk, processes, layout, starts);
            identity = new Identity(disk, processes, layout, traces, home, preferences);
            Control control = new Control(processes, environment);
            SealedFiles files = new SealedFiles(disk, layout.root(), kept);
            boolean system = preferences.wantedOrGuess().system() || (environment.isRoot() && environment.isOwnHome());
            Launchd launchd = new Launchd(control, machine.clock());
            TaskScheduler scheduler = new TaskScheduler(disk, control, machine.clock(), layout.units());
            registrar = switch (environment.os().family()) {
                case LINUX -> new SystemdRegistrar(disk, control, files, launch.product(), system, layout.units());
                case MAC ->
                    new LaunchdRegistrar(
                            disk,
                            launchd,
                            files,
                            layout,
                            launch.product(),
                            LaunchdRegistrar.Folder.of(environment, system));
                case WINDOWS ->
                    new TaskRegistrar(
                            disk,
                            scheduler,
                            files,
                            layout,
                            launch.product(),
                            environment.home(),
                            environment.isOwnHome());
            };
            List<ServiceManager> managers = List.of(new Systemd(machine, control), launchd, scheduler);
            units = new Units(managers, launch.platform(), processes, identity, preferences, registrar, home);
            bystanders = new Bystanders(processes, disk, identity, traces, searchPath, preferences, home);
            observer = new Observer(
                    machine,
                    identity,
                    product,
                    units,
                    bystanders,
                    new Relaunch(machine, environment, traces),
                    syntax,
                    pid -> steps.past(pid, request));
        }

        Lookout.Eyes eyes() {
            return new Lookout.Eyes(ledger, releases, commands, observer, statuses);
        }
    }

    /** The parts that may be used only under the lock. Each holder gets new ones. */
    private final class Locked extends Looking {
        private final Transaction transaction;
        private final StuckRollback stuck;
        private final SpawnLock spawnLock;
        private final Preserved preserved;
        private final Salvage salvage;
        private final ServiceLog log;
        private final Stopper stopper;
        private final Services services;
        private final Survey survey;
        private final Standings standings;
        private final Staging staging;
        private final History history;
        private final Offers offers;
        private final DataPaths dataPaths;
        private final Backups backups;
        private final Migration migration;
        private final Courtesy courtesy;
        private final Aftercare aftercare;
        private final Setbacks setbacks;
        private final Autostart autostart;
        private final Lifecycle lifecycle;
        private final UnitMove move;
        private final BootRecovery recovery;
        private final ScheduleRecord schedule;
        private final ScheduleRules rules;
        private final UpdateTimer timer;
        private final AgentProcess agent;
        private final Enrolment enrolment;
        private final Arrangements arrangements;

        Locked(Layout layout, Transaction transaction) {
            super(layout);
            this.transaction = transaction;
            Processes processes = machine.processes();
            Path home = environment.home();

            stuck = new StuckRollback(transaction);
            spawnLock = new SpawnLock(machine, layout);

            preserved = new Preserved(disk, layout, releases);
            salvage = new Salvage(disk, layout, releases);

            history = new History(disk, layout, machine.random());
            offers = new Offers(site, history, pin, releases, steps);
            Trees trees = new Trees(disk, machine.copier(), machine.clock(), machine.workers());
            dataPaths = new DataPaths(disk, layout, home, preferences);
            backups = new Backups(trees, layout, syntax);

            log = new ServiceLog(disk, layout, syntax);
            RunningRecord earlier = new RunningRecord(disk, layout, product);
            Signals signals = new Signals(processes, machine.clock(), ledger);
            stopper = new Stopper(machine.clock(), identity, observer, earlier, units, product, signals, ledger);
            Starter starter = new Starter(machine, product, units, starts, log);
            services = new Services(machine, identity, product, observer, earlier, units, stopper, starter, ledger);

            survey =
                    new Survey(transaction, stuck, ledger, preferences, releases, commands, site, backups, log, syntax);
            standings = new Standings(product, observer, earlier, commands, backups, steps);
            Display display = machine.display();
            courtesy = new Courtesy(
                    machine, layout, product, observer, earlier, ledger, () -> display.say(voice.waiting()));
            aftercare = new Aftercare(courtesy, backups, history, standings, commands, steps);
            migration = new Migration(
                    dataPaths,
                    backups,
                    new OpenFiles(processes, identity, bystanders),
                    new Migrator(processes, product, earlier, signals, log, layout, ledger),
                    commands,
                    machine.clock(),
                    () -> voice.closed(steps.settle()),
                    () -> display.say(voice.copying()));
            Runnability runnability = new Runnability(disk, launch.platform(), searchPath, product);
            staging = new Staging(
                    site,
                    offers,
                    releases,
                    trees,
                    runnability,
                    stopper,
                    salvage,
                    disk,
                    version -> display.say(voice.downloading(version)));

            LastingVariables variables = new LastingVariables(environment);
            UpgradeVariables forUpgrades = new UpgradeVariables(variables, site);
            KeptCommands own = new KeptCommands(layout, home, preferences);
            Membership membership = new Membership(disk, layout);
            autostart = new Autostart(disk, layout, registrar, earlier, preferences, home);
            lifecycle = new Lifecycle(disk, layout, services, observer, earlier, units, autostart, product);
            move = new UnitMove(autostart, lifecycle, services, observer, units, variables, home);
            recovery = new BootRecovery(registrar, own, variables, autostart, processes, ledger);
            setbacks = new Setbacks(disk, layout);
            schedule = new ScheduleRecord(disk, layout);
            rules = new ScheduleRules(schedule, setbacks, machine.clock());
            timer = new UpdateTimer(schedule, registrar, own, forUpgrades, machine.random(), steps);
            agent = new AgentProcess(membership, registrar, own, machine, environment, signals);
            enrolment = new Enrolment(
                    membership,
                    agent,
                    registrar,
                    machine,
                    environment,
                    forUpgrades,
                    statuses,
                    steps,
                    voice.questions());
            arrangements = new Arrangements(
                    autostart, move, lifecycle, recovery, timer, enrolment, agent, registrar, commands, steps, ledger);
        }

        Attempt attempt() {
            Reserve reserve = new Reserve(disk, layout);
            Postscript postscript = new Postscript(ledger, voice);
            Consumer<Remark> say = remark -> machine.display().say(Text.printable(voice.remark(remark)));
            Requests requests = new Requests(disk, layout);
            PackageManagers managers = new PackageManagers(machine.processes(), searchPath, environment);
            FreshSurvey fresh =
                    new FreshSurvey(disk, commands, managers, product, site, releases, syntax, launch.product());
            Reporter reporter = new Reporter(transaction, ledger, standings, steps, voice);
            Closing closing = new Closing(
                    ledger, preferences, transaction, preserved, backups, history, setbacks, services, voice);
            Settlement settlement = new Settlement(
                    ledger, this::action, this::passPointOfNoReturn, spawnLock, closing, voice, machine.display());
            Intent intent =
                    new Intent(kept, site, closing, preferences, commands, product, reserve, machine.random(), ledger);
            OldReleases old = new OldReleases(
                    request, releases, salvage, transaction, ledger, history, commands, identity, syntax, postscript);
            Sweeper sweeper = new Sweeper(disk, layout, requests, new ServedIds(disk, layout), kept);
            Briefing briefing = new Briefing(site, offers, backups, voice.questions());
            Inaction inaction = new Inaction(
                    standings, preferences, site, offers, steps, reporter, closing, ledger, interrupts, voice);
            return new Attempt(
                    request,
                    machine.clock(),
                    command(fresh, reporter, requests, briefing, inaction),
                    new Relocation(
                            disk,
                            layout,
                            environment.home(),
                            kept,
                            new RecordedPaths(disk, layout),
                            preferences,
                            commands,
                            terminals(),
                            survey,
                            arrangements),
                    settlement,
                    survey,
                    new Upkeep(releases, preserved, commands, aftercare, agent, syntax, say, postscript),
                    new Planner(fresh, site, offers, rules),
                    new Renewal(launch.mayRenew(), site, offers, kept, interrupts),
                    new Preflight(offers, dataPaths, survey, services, commands, managers, steps, syntax),
                    new Consent(machine.person(), briefing, rules),
                    new Execution(intent, this::action, staging, settlement, closing, interrupts, reporter, voice),
                    inaction,
                    reporter,
                    rules,
                    new Cleanup(
                            interrupts,
                            spawnLock,
                            recovery,
                            log,
                            old,
                            transaction,
                            ledger,
                            kept,
                            sweeper,
                            backups,
                            reserve,
                            commands,
                            identity,
                            machine.clock()));
        }

        FirstSetup firstSetup() {
            return new FirstSetup(machine.person(), survey, product, services, autostart, lifecycle, ledger, voice);
        }

        private Subcommand command(
                FreshSurvey fresh, Reporter reporter, Requests requests, Briefing briefing, Inaction inaction) {
            Replay replay = new Replay(ledger, standings, reporter, voice);
            Overview overview = new Overview(arrangements, timer, rules, schedule, enrolment);
            StatusCommand status =
                    new StatusCommand(fresh, offers, preferences, standings, overview, steps, reporter, voice);
            return switch (request.verb()) {
                case INSTALL,
                        ROLLBACK,
                        UNINSTALL,
                        START,
                        STOP,
                        RESTART,
                        AUTOSTART_ON,
                        AUTOSTART_OFF,
                        AUTO_ON,
                        AUTO_OFF,
                        JOIN,
                        LEAVE -> replay;
                case AUTO_RUN -> new AutoRunCommand(replay, rules, inaction);
                case LOGS ->
                    new LogsCommand(
                            fresh,
                            survey,
                            new Output(observer, lifecycle, autostart, units, log),
                            reporter,
                            standings,
                            voice,
                            machine.display());
                case AGENT -> throw new IllegalStateException("the agent never takes the lock");
                case PIN, UNPIN -> new PinCommand(replay, fresh, pin, offers, site, standings, steps, inaction);
                case REPAIR -> new RepairCommand(stuck, status, replay);
                case STATUS -> status;
                case CHECK ->
                    new CheckCommand(fresh, offers, briefing, standings, steps, reporter, voice, machine.display());
                case RECOVER -> new RecoverCommand(ledger, requests, standings, reporter, voice);
            };
        }

        private Action action(ActionKind kind) {
            PointOfNoReturn point = this::passPointOfNoReturn;
            NewTerminals terminals = terminals();
            Placement placement = new Placement(disk, commands, preferences, searchPath);
            Completion completion = new Completion(
                    disk,
                    commands,
                    terminals,
                    searchPath,
                    preserved,
                    aftercare,
                    arrangements,
                    standings,
                    steps,
                    ledger);
            Suspects suspects = new Suspects(identity, releases, stopper);
            Supplier<Handover> handovers = () ->
                    new Handover(releases, services, product, preserved, migration, commands, autostart, stuck, ledger);
            return switch (kind) {
                case INSTALL ->
                    new Install(
                            staging,
                            point,
                            preserved,
                            placement,
                            product,
                            site,
                            transaction,
                            completion,
                            arrangements,
                            services);
                case UPGRADE -> {
                    Adoption adoption = new Adoption(
                            disk, machine.random(), releases, product, placement, site, transaction, ledger);
                    yield new Upgrade(
                            staging,
                            point,
                            adoption,
                            placement,
                            observer,
                            services,
                            lifecycle,
                            courtesy,
                            rules,
                            recovery,
                            migration,
                            suspects,
                            transaction,
                            handovers,
                            survey,
                            completion);
                }
                case REPAIR ->
                    new Repair(
                            staging,
                            point,
                            survey,
                            suspects,
                            services,
                            placement,
                            backups,
                            site,
                            transaction,
                            handovers,
                            completion,
                            ledger);
                case UNINSTALL -> {
                    Removal removal = new Removal(
                            commands,
                            preserved,
                            migration,
                            backups,
                            pin,
                            history,
                            courtesy,
                            arrangements,
                            transaction,
                            terminals,
                            site,
                            preferences,
                            steps);
                    yield new Uninstall(point, services, suspects, survey, standings, removal);
                }
                case CONTROL ->
                    new ServiceControl(point, recovery, lifecycle, suspects, survey, standings, arrangements, ledger);
                case AUTOSTART ->
                    new AutostartChange(
                            point, autostart, move, registrar, recovery, suspects, survey, standings, arrangements);
                case SCHEDULE ->
                    new ScheduleChange(request.operands().window(), point, timer, survey, standings, arrangements);
                case CONSOLE ->
                    new ConsoleChange(request.operands(), point, enrolment, survey, standings, arrangements, ledger);
            };
        }

        private NewTerminals terminals() {
            return environment.os() instanceof Windows
                    ? new Registry(disk, layout)
                    : new Profiles(disk, layout, environment, launch.product());
        }

        private void passPointOfNoReturn() {
            interrupts.defer();
            spawnLock.take();
        }
    }
}
