@import dev.keelson.console.page.*
@import dev.keelson.console.store.Counts
@import dev.keelson.console.fleet.*
@import dev.keelson.console.rollout.*
@import dev.keelson.console.web.Input
@import dev.keelson.release.Version
@import java.util.*
@import java.util.stream.Stream

@param Frame frame
@param Plan plan
@param Advice advice
@param List<String> groups
@param Census covered
@param Optional<Rollout> obstacle
@param Optional<Fit> shown
@param dev.keelson.console.store.Slice<Machine> machines
@param Form form

!{Version version = plan.offer().version();}
!{String title = plan.from().map(from -> "Move from " + from + " to " + version).orElse("Roll out " + version);}
!{String address = Links.plan(version, plan.from(), plan.groups());}
!{Census due = covered.that(Fit.DUE, plan.offer());}
@template.part.layout(frame = frame, title = title, section = "rollouts", content = @`
  <div class="title"><h1>${title}</h1></div>
  @if(advice.caution(version).isPresent())
    <p class="notice warn">${version.toString()} ${advice.caution(version).get()}.
      @if(advice.halted().containsKey(version))
        See <a href="${advice.halted().get(version).page()}">rollout ${advice.halted().get(version).id()}</a>.
      @endif
    </p>
  @endif
  <div class="pair">
    <section class="card">
      @if(groups.size() > 1 || !plan.groups().isEmpty() || obstacle.filter(other -> !other.groups().isEmpty()).isPresent())
        <h2>Groups</h2>
        @if(plan.groups().isEmpty())
          <p>Its waves take machines from any group. To go through groups in order, choose the first.</p>
        @else
          <p>It goes to <strong>${String.join(", then ", plan.groups())}</strong>, and to no other group.</p>
        @endif
        <p class="row">
          @for(String group : groups)
            @if(!plan.groups().contains(group))
              <a class="button" href="${Links.plan(version, plan.from(), Stream.concat(plan.groups().stream(), Stream.of(group)).toList())}">${plan.groups().isEmpty() ? "First" : "Then"} <bdi>${group}</bdi></a>
            @endif
          @endfor
          @if(!plan.groups().isEmpty())
            <a href="${Links.plan(version, plan.from(), List.of())}">Choose again</a>
          @endif
        </p>
      @endif
      <h2>Machines</h2>
      <ul class="fits">
        @for(Fit fit : Fit.values())
          !{Census those = covered.that(fit, plan.offer());}
          @if(those.total() > 0 || fit == Fit.DUE)
            <li>
              <a href="${Links.to(address, "fit", Input.word(fit))}#machines">${Counts.of(those.total(), "machine")}</a>
              ${switch (fit) {
                case DUE -> "can take it.";
                case PINNED -> "will not be asked while pinned.";
                case NO_BUILD -> "cannot take it: it has no build for " + Counts.list(those.platforms()) + ".";
                case HAS_IT -> (those.total() == 1 ? "has" : "have") + " it already, or a later version.";
              }}
            </li>
          @endif
        @endfor
      </ul>
      @if(due.where(cohort -> cohort.status().version().compareTo(version) > 0).total() > 0)
        <p class="notice warn">This is a downgrade for the machines on a withdrawn version. Each checks the withdrawal for itself.
          Their data stays as the withdrawn version left it.</p>
      @endif
      @if(due.total() > due.in(Machine.Condition.RUNNING))
        <p class="soft">Of those that can take it, some are silent or stopped. They are passed over if they are not back when the rest are
          done. One that is stopped on a withdrawn version is asked anyway.</p>
      @endif
      <p class="soft">They go in waves, which grow to twice the number of machines that have survived so far. A machine on which the new version
        does not start goes back by itself.</p>
    </section>
    <section class="card">
      <h2>Waves</h2>
      @if(obstacle.isPresent())
        <p class="notice warn">The <a href="${obstacle.get().page()}">rollout of ${obstacle.get().version().toString()}</a>
          has not ended. Let it finish, or cancel it.
          @if(!obstacle.get().groups().isEmpty())
            It holds only ${Counts.list(obstacle.get().groups())}, so you can also choose other groups for this one.
          @endif
        </p>
      @elseif(due.total() == 0)
        <p class="soft">There is no machine to ask.</p>
      @else
        @if(plan.from().flatMap(advice.shelf()::withdrawal).isPresent())
          <p class="soft">If a rollout of ${plan.from().get().toString()} to these groups is still open, starting this one cancels it.</p>
        @endif
        @template.part.form(frame, form, "/rollouts", false)
      @endif
    </section>
  </div>
  @if(shown.isPresent())
    <section class="card" id="machines">
      <h2>${Counts.of(machines.total(), "machine")}</h2>
      @template.part.pager(machines, Links.to(address, "fit", Input.word(shown.get())))
      <table>
        <tbody>
        @for(var machine : machines.items())
          <tr>
            <th scope="row"><a href="${machine.page()}"><bdi>${machine.name()}</bdi></a></th>
            <td>@template.part.badge(Badge.of(machine.condition()))</td>
            <td class="text line soft">${shown.get().objection(machine.status(), version).orElse("It is on " + machine.status().version() + ".")}</td>
          </tr>
        @endfor
        </tbody>
      </table>
    </section>
  @endif
`)
