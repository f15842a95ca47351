@import dev.keelson.console.page.*
@import dev.keelson.console.store.Counts
@import dev.keelson.console.fleet.*
@import dev.keelson.console.fleet.Requests.Selection
@import dev.keelson.console.rollout.*
@import java.util.*

@param Frame frame
@param Situation situation
@param Optional<Rollouts.Wait> waiting
@param Advice advice
@param boolean superseded
@param List<Rollouts.Event> events
@param Selection selection
@param dev.keelson.console.store.Slice<Request> requests

!{Rollout rollout = situation.rollout();}
!{Progress progress = situation.progress();}
!{String version = rollout.version().toString();}
!{String address = Links.rollout(rollout, selection);}
!{boolean troubled = situation.health() == Situation.Health.UNWELL;}
@template.part.layout(frame = frame, title = "Rollout of " + version, section = "rollouts", live = Links.page(address, requests.page()), content = @`
  <div class="title">
    <h1>Rollout of ${version} @template.part.badge(Badge.of(situation))</h1>
    @if(frame.mayOperate() && rollout.state().isOpen())
      @template.part.steering(frame, situation)
    @endif
  </div>
  <p class="notice ${Badge.of(situation).tone()}" id="line" role="status">
    @if(rollout.state() == Rollout.State.DONE && troubled)
      Of its machines, ${situation.wrong()}. As it stood at its end:
    @elseif(rollout.state() == Rollout.State.DONE && !rollout.endedWell() && situation.health() == Situation.Health.WELL)
      Nothing is wrong with its machines now. As it stood at its end:
    @endif
    ${situation.line()}
    @if(waiting.isPresent())
      ${waiting.get().words()}@for(var machine : waiting.get().named())${machine == waiting.get().named().getFirst() ? "" : ", "}<a href="/machines/${machine.id()}"><bdi>${machine.name()}</bdi></a>@endfor${waiting.get().ending()}
    @endif
  </p>
  @if(situation.withdrawal().isPresent())
    <section class="card" id="way-back">
      <h2>The way back</h2>
      @template.part.withdrawal(frame, rollout.version(), advice)
    </section>
  @elseif(situation.hasOnlyLeftStopped())
    <section class="card" id="left-stopped">
      <h2>What to do next</h2>
      <p>A service that was already stopped stays so when its version changes. On each of
        <a href="${Links.rollout(rollout, Selection.ALL.in(Standing.STOPPED))}#machines">the stopped machines</a>, its owner can start it
        with the install script's <code>start</code>.</p>
    </section>
  @elseif(troubled && !superseded && rollout.state() != Rollout.State.RUNNING)
    <section class="card" id="next-step">
      <h2>What to do next</h2>
      <p>Look at <a href="#machines">the machines that went wrong</a>. If ${version} is at fault, withdraw it where you publish:</p>
      @template.part.command("keelson yank " + version + " --reason 'It fails on some machines'", "the command")
      <p>This page then offers to move any machine that has it back to its channel's version.
        ${rollout.state().isOpen() ? "If the fault lies with the machines instead, resume." : ""}</p>
    </section>
  @endif
  <div class="pair" id="summary">
    <section class="card">
      <h2>${Counts.of(progress.in(Standing.UPGRADED))} of ${Counts.of(progress.total(), "machine")} ${rollout.goesBack() ? "moved" : "upgraded"} and running</h2>
      @template.part.progress(progress)
      <ul class="legend">
        @for(Standing standing : progress.standings())
          <li id="count-${standing.word()}">
            <a href="${Links.rollout(rollout, Selection.ALL.in(standing))}#machines"><strong>${Counts.of(progress.in(standing))}</strong> @template.part.badge(Badge.of(standing, rollout.goesBack()))</a>
          </li>
        @endfor
      </ul>
      <ul class="chart">
        @for(int stage = 0; stage < rollout.groups().size(); stage++)
          @template.part.portion("Group " + rollout.groups().get(stage), rollout, Selection.ALL.ofStage(stage), progress.ofStage(stage))
        @endfor
        @for(int wave = Math.max(1, rollout.wave() - 7); wave <= rollout.wave(); wave++)
          @template.part.portion("Wave " + wave, rollout, Selection.ALL.ofWave(wave), progress.ofWave(wave))
        @endfor
      </ul>
      @if(rollout.state().isOpen())
        <p class="soft">It allows ${rollout.policy().failurePercent()}% of a wave to fail, and ${rollout.policy().silencePercent()}% of
          the machines that were asked to fall silent, stop or go back.</p>
      @endif
    </section>
    <section class="card">
      <h2>What has happened</h2>
      <ol class="events">
        @for(var event : events)
          <li><span>${event.line()}</span> @template.part.time(frame, event.at())</li>
        @endfor
      </ol>
    </section>
  </div>
  <section class="card" id="machines">
    <div class="title">
      <h2>
        ${Counts.of(requests.total(), "machine")}
        ${selection.wave().isPresent() ? "in wave " + selection.wave().getAsInt() : ""}
        ${selection.stage().stream().filter(stage -> stage < rollout.groups().size()).mapToObj(stage -> "in " + rollout.groups().get(stage)).findFirst().orElse("")}
        @if(selection.standing().isPresent())
          @template.part.badge(Badge.of(selection.standing().get(), rollout.goesBack()))
        @endif
      </h2>
      @if(!selection.equals(Selection.ALL))
        <a href="${rollout.page()}#machines">Show them all</a>
      @endif
    </div>
    @template.part.pager(requests, address)
    <table id="list">
      <thead><tr><th>Name</th><th class="wide">Wave</th><th>State</th><th>Now</th></tr></thead>
      <tbody>
      @for(var request : requests.items())
        <tr id="r-${request.id()}">
          <th scope="row"><a href="${request.machine().page()}"><bdi>${request.machine().name()}</bdi></a></th>
          <td class="wide soft">${request.wave() == 0 ? "–" : Counts.of(request.wave())}</td>
          <td>@template.part.badges(Badge.inRollout(request, rollout.goesBack()))</td>
          <td class="text line">
            <p>${request.sentence()}</p>
            @if(request.standing() == Standing.FAILED)
              @template.part.said(frame, request)
            @endif
          </td>
        </tr>
      @endfor
      </tbody>
    </table>
  </section>
`)
