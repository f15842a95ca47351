@import dev.keelson.console.page.*
@import dev.keelson.console.rollout.*

@param Frame frame
@param dev.keelson.console.store.Slice<Rollout> rollouts
@param java.util.Map<Integer, Situation> current

@template.part.layout(frame = frame, title = "Rollouts", section = "rollouts", live = Links.page("/rollouts", rollouts.page()), content = @`
  <div class="title"><h1>Rollouts</h1></div>
  @if(rollouts.total() == 0)
    <section class="card empty">
      <h2>Nothing has been rolled out yet</h2>
      <p>A rollout takes one release to the fleet in waves, and halts when too many machines go wrong.</p>
      <a class="button primary" href="/releases">Choose a release</a>
    </section>
  @else
    <section class="card">
      @template.part.pager(rollouts, "/rollouts")
      <table id="list">
        <thead><tr><th>Version</th><th>State</th><th>Latest</th><th>Started</th></tr></thead>
        <tbody>
        @for(var rollout : rollouts.items())
          !{var situation = java.util.Optional.ofNullable(current.get(rollout.id()));}
          <tr id="r-${rollout.id()}">
            <th scope="row"><a href="${rollout.page()}">${rollout.version().toString()}</a> <small>no. ${rollout.id()}</small></th>
            <td>@template.part.badge(situation.map(Badge::of).orElse(Badge.of(rollout)))</td>
            <td class="text line">
              @if(rollout.state() == Rollout.State.DONE)
                ${situation.map(Situation::wrong).filter(wrong -> !wrong.isEmpty()).map(wrong -> "Of its machines, " + wrong + ".").orElse("")}
                <span class="soft">At its end:</span>
              @endif
              ${situation.map(Situation::line).orElse(rollout.line())}
            </td>
            <td class="text soft">@template.part.time(frame, rollout.askedAt()) ${rollout.channel().isPresent() ? "" : "by"} <bdi>${rollout.askedBy()}</bdi></td>
          </tr>
        @endfor
        </tbody>
      </table>
    </section>
  @endif
`)
