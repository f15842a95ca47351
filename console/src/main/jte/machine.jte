@import dev.keelson.console.page.*
@import dev.keelson.console.fleet.*
@import java.util.*

@param Frame frame
@param Machine machine
@param Optional<Request> latest
@param Advice advice
@param dev.keelson.console.store.Slice<Request> history

!{Status status = machine.status();}
!{boolean changeable = frame.mayOperate() && machine.isEnrolled();}
!{var choices = changeable && latest.filter(it -> it.state().isOpen()).isEmpty() ? advice.choicesFor(status) : List.<Advice.Choice>of();}
!{var safe = choices.stream().filter(choice -> choice.caution().isEmpty()).findFirst();}
!{var withdrawal = advice.shelf().withdrawal(status.version());}
@template.part.layout(frame = frame, title = machine.name(), section = "fleet", live = Links.page(machine.page(), history.page()), content = @`
  <div class="title">
    <h1><bdi>${machine.name()}</bdi> @template.part.badges(Badge.inFleet(machine, latest, advice.shelf()))</h1>
    @if(!choices.isEmpty())
      <%-- The id makes it a new element when the choices change. Until then it keeps what the operator has chosen. --%>
      <form class="row" id="upgrade-${choices.toString().hashCode()}" method="post" action="${machine.page()}/upgrade">
        @template.part.proof(frame)
        <select name="version" aria-label="The version to go to" required>
          @if(safe.isEmpty())
            <option value="" selected>Choose a version</option>
          @endif
          @for(var choice : choices)
            <option value="${choice.version().toString()}" selected="${safe.filter(choice::equals).isPresent()}"
                    disabled="${!choice.possible()}">${choice.version().toString()} ${choice.caution()}</option>
          @endfor
        </select>
        <button class="primary">${withdrawal.isPresent() ? "Move" : "Upgrade"}</button>
      </form>
    @endif
  </div>
  @if(withdrawal.isPresent() && machine.isEnrolled())
    <p class="notice bad" id="withdrawn">The publisher has withdrawn ${status.version().toString()}, saying ${Display.quoted(withdrawal.get())}</p>
  @endif
  @if(status.isPinned() && machine.isEnrolled())
    <p class="notice idle" id="pinned">Its owner has pinned it, so it is not asked to upgrade.</p>
  @endif
  <dl class="card facts" id="facts">
    <div><dt>${machine.condition() == Machine.Condition.SILENT || !machine.isEnrolled() ? "Last known version" : "Version"}</dt><dd>${status.version().toString()}</dd></div>
    <div><dt>Group</dt><dd><a href="${Links.fleet(Filter.ALL.inGroup(machine.group()))}"><bdi>${machine.group()}</bdi></a></dd></div>
    <div><dt>Platform</dt><dd>${status.platform()}</dd></div>
    @if(status.channel().isPresent())
      <div><dt>Its own channel</dt><dd>${status.channel().get()}</dd></div>
    @endif
    <div><dt>Last heard</dt><dd>@template.part.time(frame, machine.seenAt())</dd></div>
    <div><dt>Id</dt><dd><code>${machine.id()}</code></dd></div>
  </dl>
  <section class="card" id="history">
    <h2>History</h2>
    @template.part.pager(history, machine.page())
    <ol class="history" id="entries">
      @if(machine.removedAt().isPresent() && history.page() == 1)
        <li id="left">
          <div><span class="badge idle">Left the fleet</span></div>
          <div>
            <p>${machine.removedBy().map(by -> "Removed by " + by + ".").orElse("The machine left by itself.")}</p>
            <p class="soft">@template.part.time(frame, machine.removedAt().get())</p>
          </div>
        </li>
      @endif
      @for(var request : history.items())
        !{boolean past = request.receipt().isPresent() && (!machine.isEnrolled() || latest.filter(it -> it.id().equals(request.id())).isEmpty());}
        <li id="r-${request.id()}">
          <div>@template.part.badge(past ? Badge.ofEarlier(request) : Badge.of(request.standing(), request.goesBack()))</div>
          <div>
            @if(!past)
              <p>${request.sentence()}</p>
            @endif
            @template.part.said(frame, request)
            <p class="soft">
              ${request.rollout() > 0 && request.wave() == 0 ? "Planned" : "Asked"} for ${request.version().toString()} by <bdi>${request.askedBy()}</bdi>
              @if(request.rollout() > 0)
                in <a href="/rollouts/${request.rollout()}">rollout ${request.rollout()}</a>
              @endif
              · @template.part.time(frame, request.askedAt())
            </p>
            @if(request.receipt().isPresent() && !request.receipt().get().done().isEmpty())
              <details>
                <summary>What the installer did</summary>
                <ul>
                  @for(String step : request.receipt().get().done())
                    <li>${step}</li>
                  @endfor
                </ul>
              </details>
            @endif
            @if(frame.mayOperate() && request.canBeWithdrawn())
              @template.part.button(frame = frame, action = "/requests/" + request.id() + "/withdraw", label = "Withdraw")
            @endif
          </div>
        </li>
      @endfor
      @if(history.page() == history.pages())
        <li id="joined">
          <div><span class="badge idle">Joined</span></div>
          <div>
            <p>It joined the fleet with the token “<bdi>${machine.enrolledWith()}</bdi>”.</p>
            <p class="soft">@template.part.time(frame, machine.enrolledAt())</p>
          </div>
        </li>
      @endif
    </ol>
  </section>
  @if(changeable)
    <div class="row" id="changes">
      <a class="button" href="${machine.page()}/group">Change its group</a>
      <a class="button danger" href="${machine.page()}/remove">Remove from the fleet</a>
    </div>
  @endif
`)
