@import dev.keelson.console.page.*
@import dev.keelson.console.store.Counts
@import dev.keelson.console.fleet.*
@import dev.keelson.console.web.Input
@import java.util.*

@param Frame frame
@param boolean anyJoined
@param Census found
@param Advice advice
@param Optional<dev.keelson.console.rollout.Rollout> last
@param boolean justStarted
@param List<dev.keelson.console.rollout.Rollout> open
@param Filter filter
@param dev.keelson.console.store.Slice<Machine> machines
@param Map<String, Request> latest

<%-- Each count is of the filter that its link leads to. --%>
!{Census enrolled = advice.census();}
!{Filter any = filter.in(Optional.empty());}
!{Filter removed = filter.in(Optional.of(Machine.Condition.REMOVED));}
@template.part.layout(frame = frame, title = "Fleet", section = "fleet", live = Links.page(Links.fleet(filter), machines.page()), content = @`
  <div class="title">
    <h1>Fleet</h1>
    <div class="row">
      @if(frame.isAdmin() && anyJoined)
        <a class="button" href="/access/tokens">Add machines</a>
      @endif
      @if(frame.mayOperate() && open.isEmpty())
        @for(var next : advice.next().stream().toList())
          <a class="button primary" href="${Links.plan(next)}">Roll out ${next.toString()}</a>
        @endfor
      @endif
    </div>
  </div>
  @for(var rollout : open)
    <p class="notice ${Badge.of(rollout).tone()}" id="rollout-${rollout.id()}">
      <a href="${rollout.page()}">Rollout of ${rollout.version().toString()}</a> · ${rollout.line()}
    </p>
  @endfor
  @if(last.filter(it -> !it.state().isOpen() && advice.isAiling(it.version()) && advice.shelf().withdrawal(it.version()).isEmpty()).isPresent())
    <p class="notice bad" id="ailing">Most of the <a href="${Links.machinesOn(last.get().version())}">machines on ${last.get().version().toString()}</a>
      are stopped or silent. <a href="${last.get().page()}">Its rollout</a> was the latest.</p>
  @endif
  @if(justStarted && enrolled.in(Machine.Condition.SILENT) > 0)
    <p class="notice idle" id="just-started">The console has only just started, so a silent machine may not have had time to call in.</p>
  @endif
  @for(var version : advice.shelf().catalog().withdrawn().keySet())
    @if(enrolled.on(version) > 0)
      <div class="notice bad" id="withdrawn-${version.toString()}">@template.part.withdrawal(frame, version, advice)</div>
    @endif
  @endfor
  @if(!anyJoined)
    <section class="card empty" id="empty">
      <h2>No machine has joined yet</h2>
      <p>A machine joins when its owner runs two commands, which an admin gets with an enrolment token. It then appears here.</p>
      @if(frame.isAdmin())
        <a class="button primary" href="/access/tokens">Make an enrolment token</a>
      @endif
    </section>
  @else
    <div class="pair" id="summary">
      <nav class="tiles" aria-label="Machines by condition">
        <a href="${Links.fleet(any)}" aria-current="${filter.condition().isEmpty()}">
          <strong>${Counts.of(found.of(any).total())}</strong> <span>${any.equals(Filter.ALL) ? "In all" : "Matching"}</span>
        </a>
        @for(var each : Machine.Condition.ENROLLED)
          <a href="${Links.fleet(filter.in(Optional.of(each)))}" aria-current="${filter.condition().equals(Optional.of(each))}">
            <strong>${Counts.of(found.of(filter.in(Optional.of(each))).total())}</strong> @template.part.badge(Badge.of(each))
          </a>
        @endfor
      </nav>
      !{Census charted = found.of(filter.on(Optional.empty()));}
      !{var versions = charted.versions();}
      <section class="card">
        <h2>Versions</h2>
        @template.part.versions(versions.stream().limit(6).toList(), charted.total(), filter, advice.shelf())
        @if(versions.size() > 6)
          <details>
            <summary>${Counts.of(versions.size() - 6, "rarer version")}${versions.size() > 106 ? ", of which 100 are shown" : ""}</summary>
            @template.part.versions(versions.stream().skip(6).limit(100).toList(), charted.total(), filter, advice.shelf())
          </details>
        @endif
      </section>
    </div>
    <section class="card" id="machines">
      <div class="title">
        <h2>
          ${Counts.of(machines.total(), (filter.pinned() ? "pinned " : "") + filter.condition().map(it -> Input.word(it) + " ").orElse("") + "machine")}
          ${filter.version().map(version -> "on " + version).orElse("")}
          @if(!filter.group().isEmpty())
            in <bdi>${filter.group()}</bdi>
          @endif
        </h2>
        <form class="row" role="search" action="/">
          @for(var term : Links.query(Links.fleet(filter.saying(""))))
            <input type="hidden" name="${term.getKey()}" value="${term.getValue()}">
          @endfor
          <input type="search" id="search" name="search" value="${filter.words()}" aria-label="Search the machines" dir="auto"
                 placeholder="Name, platform or version">
          <button>Search</button>
        </form>
      </div>
      <p class="row soft" id="others">
        @if(!filter.equals(Filter.ALL))
          <a href="/">Show the whole fleet</a>
        @endif
        @if(!filter.pinned() && found.of(filter.onlyPinned(true)).total() > 0)
          <a href="${Links.fleet(filter.onlyPinned(true))}">${Counts.of(found.of(filter.onlyPinned(true)).total(), "pinned machine")}</a>
        @endif
        @if(!filter.equals(removed) && found.of(removed).total() > 0)
          <a href="${Links.fleet(removed)}">${Counts.of(found.of(removed).total(), "removed machine")}</a>
        @endif
      </p>
      @template.part.pager(machines, Links.fleet(filter))
      @if(machines.total() > 0)
        <table id="list">
          <thead>
          <tr><th>Name</th><th>Version</th><th>State</th><th class="wide">Group</th><th class="wide">Platform</th><th class="wide">Last heard</th></tr>
          </thead>
          <tbody>
          @for(var machine : machines.items())
            <tr id="m-${machine.id()}">
              <th scope="row"><a href="${machine.page()}"><bdi>${machine.name()}</bdi></a></th>
              <td class="text version">${machine.status().version().toString()}</td>
              <td>@template.part.badges(Badge.inFleet(machine, Optional.ofNullable(latest.get(machine.id())), advice.shelf()))</td>
              <td class="wide text soft"><bdi>${machine.group()}</bdi></td>
              <td class="wide soft whole">${machine.status().platform()}</td>
              <td class="wide soft">@template.part.time(frame, machine.seenAt())</td>
            </tr>
          @endfor
          </tbody>
        </table>
      @endif
    </section>
  @endif
`)
